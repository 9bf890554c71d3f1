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
            "9": Option("9 seconds", hint="A success adds 9 seconds, as in the core book."),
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
            "result": Option("The range", hint="A throw's final range is rounded down."),
            "quotient": Option("The weight", hint="Kilograms ÷ 50 is rounded down first."),
        },
        "result",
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
