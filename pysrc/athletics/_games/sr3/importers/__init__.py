"""Internal. Readers for the Shadowrun character files that other tools save."""
