"""The two lines that go to a chat before a roll: its command, and its reasons."""

import re
from typing import Any, NamedTuple

from .attempt import Attempt
from .chat_text import chat_name, chat_words
from .draws import Sum, Test
from .errors import InputError, quoted, unknown
from .words import listed

BLANKS = ("{dice}", "{tn}", "{who}", "{what}")
LONGEST_TEMPLATE = 200
_BLANK = r"\{[a-z]+\}"


class Template(NamedTuple):
    """A ready-made roll command."""

    label: str
    text: str


class Call(NamedTuple):
    """A test that someone is about to make."""

    who: str
    what: str
    test: Test[Any]

    def roll(self, template: str) -> str:
        """Fills in a template. A test with no target leaves out `{tn}`, and what leads up to it."""
        test = self.test
        if test.target is None:
            label = rf"[ ]?(?<![a-z])(?:{test.target_name}|t)"
            target = rf"c\[>=\{{tn\}}\]|(?: vs\.?| against)?(?:{label})?[>=/]* ?\{{tn\}}"
            template = re.sub(target, "", template, flags=re.IGNORECASE)
        texts = (str(test.count), str(test.target), chat_name(self.who), self._what)
        filled = dict(zip(BLANKS, texts, strict=True))
        return re.sub(_BLANK, lambda blank: filled[blank[0]], template)

    def reasons(self) -> str:
        """Gives the test in one line for the GM, with the reason for each of its numbers."""
        sums = self.test.sums()
        why = [sums.pop(0).terms] if self.test.target else []
        why += [str(total) for total in sums if self._needs_reasons(total)]
        asked = str(self.test).replace(" against ", " vs ")
        told = f"{asked} ({'; '.join(map(chat_words, why))})" if why else asked
        return f"{chat_name(self.who)}, {self._what}: {told}"

    @property
    def _what(self) -> str:
        return ", ".join(map(chat_name, self.what.split(", ")))

    def _needs_reasons(self, total: Sum) -> bool:
        """Whether a sum says more than the number of dice does."""
        if total.label == self.test.pool_name:
            return len(total.parts) > 1
        return any(part.value for part in total.parts)


def call_for(attempt: Attempt, test: Test[Any], who: str) -> Call:
    """Describes an attempt's next test. Any after its first goes by name."""
    what = attempt.check.doing
    return Call(who, f"{what}, {test.name.lower()}" if attempt.draws else what, test)


def takes_several(template: str) -> bool:
    """Whether several commands can go in one message. A bot's start with a mark or a number."""
    return template[:1].isalpha() or template.startswith(("+", "@", "{who}", "{what}"))


def read_template(text: str) -> str:
    """Checks a template that was typed, and puts it on one line."""
    template = " ".join(text.split())
    if len(template) > LONGEST_TEMPLATE:
        raise InputError(f"A template is at most {LONGEST_TEMPLATE} characters.")
    for blank in re.findall(r"\{\w+\}", template):
        if blank not in BLANKS:
            raise unknown("blank", blank, BLANKS)
    if BLANKS[0] not in template:
        others = listed(BLANKS[1:])
        raise InputError(f"The template {quoted(text)} needs {BLANKS[0]}. It may have {others}.")
    return template
