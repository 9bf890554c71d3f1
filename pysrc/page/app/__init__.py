"""What every feature shares: the model, actions, forms and dialogs."""
