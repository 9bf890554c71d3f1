"""Where a table may read the rules another way. A default is our ruling, or the Denver page's."""

from athletics._core.fields import Choice, Inputs, Option


class HouseRules(Inputs):
    failed_climb = Choice(
        "A failed climb",
        {
            "no_progress": Option("No progress", hint="A climb with no successes gets nowhere."),
            "base_rate": Option("Base rate", hint="A plain failure still moves at the base rate."),
        },
        "no_progress",
    )
    zero_power = Choice(
        "A fall cut to Power 0",
        {
            "resist": Option("Still resisted", hint="Power 0 is still resisted, at TN 2."),
            "unhurt": Option("Unhurt", hint="Power 0 does no damage and needs no roll."),
        },
        "resist",
    )
    breath_seconds = Choice(
        "Breath for each success",
        {
            "3": Option("3 seconds", hint="A success adds 3 seconds, as on the Denver page."),
            "9": Option("9 seconds", hint="A success adds 9 seconds, as in the Companion."),
        },
        "3",
    )
    overhead_target = Choice(
        "Raising a weight overhead",
        {
            "four": Option("TN 4", hint="Raising a weight overhead is a Strength test at TN 4."),
            "weight": Option("By weight", hint="The TN to raise a weight is its kilograms ÷ 10."),
        },
        "four",
    )
    throw_rounding = Choice(
        "Rounding a throw",
        {
            "quotient": Option("The weight", hint="Kilograms ÷ 50 is rounded down first."),
            "result": Option("The range", hint="A throw's final range is rounded down."),
        },
        "quotient",
    )
    rappel_push = Choice(
        "Pushing a rappel",
        {
            "page": Option("Denver page", hint="Any success adds one meter, however many."),
            "book": Option("The Companion", hint="Each success adds a meter, as in the Companion."),
        },
        "page",
    )
    open_jump = Choice(
        "A standing or vertical jump, as far as possible",
        {
            "full": Option(
                "Denver page", hint="Only a set distance is held to a third of the limit."
            ),
            "third": Option("A third", hint="The one-third limit holds with no set distance too."),
        },
        "full",
    )
    jacks = Choice(
        "Hydraulic Jacks",
        {
            "page": Option(
                "Denver page", hint="Jacks only lengthen a jump, as on the Denver page."
            ),
            "book": Option(
                "The book", hint="Jacks also add dice and soften a fall, as in Man & Machine."
            ),
        },
        "page",
        sparse=True,
    )
