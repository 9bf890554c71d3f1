"""Our guesses at the parts of the rulebook that we do not have. A table can change each."""

from athletics._core.fields import Choice, Inputs, Option, Whole


class HouseRules(Inputs):
    faces = Choice(
        "Face cards",
        {
            "ranked": Option("11, 12, 13", hint="A jack is 11, a queen 12 and a king 13."),
            "ten": Option("All 10", hint="Jacks, queens and kings are all 10."),
        },
        "ranked",
    )
    ace = Choice(
        "Aces",
        {
            "high": Option("High", hint="An ace is one more than a king."),
            "low": Option("Low", hint="An ace is 1."),
        },
        "high",
    )
    no_cards = Choice(
        "With no cards to flip",
        {
            "keep_lowest": Option(
                "Keep the lowest",
                hint="At zero cards, turn two and keep the lower. Each step below zero adds one.",
            ),
            "one_card": Option("Turn one", hint="At zero cards or fewer, one is still turned."),
        },
        "keep_lowest",
    )
    specialty_gain = Choice(
        "A matching specialty",
        {
            "flip": Option("Flip +1", hint="A matching specialty turns one more card."),
            "shift": Option("Shift +1", hint="A matching specialty adds 1 to the total."),
        },
        "flip",
    )
    large_margin = Whole("The smallest miss that counts as a large margin", 1, 20, 5)
