"""The Aiken format: a question, options as `A. text` or `A) text`, then `ANSWER: B`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from string import ascii_uppercase

from twosided.banks.bank import Bank
from twosided.banks.checks import (
    Gatherer,
    Notes,
    Unusable,
    check_answer_lengths,
    check_count,
    check_option_count,
    cited,
)
from twosided.banks.keys import right_option
from twosided.core import limits
from twosided.questions.question import MOST_QUESTION_CHARACTERS, Option, Question

_OPTION = re.compile(r"\(?([A-Za-z])(?:\)|\.(?![A-Za-z]\.))\s*+(.*)")
KEY_LINE = re.compile(
    r"^[^\S\n]*+(?:correct answer|answer|correct|ans)[^\S\n]*+[:：](.*)", re.IGNORECASE | re.MULTILINE
)
_EXPLANATION = re.compile(r"(?:feedback|explanation)\s*+:(.*)", re.IGNORECASE)


@dataclass
class _Entry:
    line: int
    stem: list[str]
    options: list[tuple[str, list[str]]] = field(default_factory=list)
    key: str | None = None
    explanation: str = ""
    has_gap: bool = False


def read(text: str) -> Bank:
    entries = list(islice(_entries(text), limits.BANK_QUESTIONS + 1))
    check_count(len(entries))
    gatherer = Gatherer("Aiken")
    for entry in entries:
        gatherer.add(entry.line, partial(_question, entry))
    return gatherer.bank()


def _entries(text: str) -> Iterator[_Entry]:
    entry: _Entry | None = None
    last = after_option = 0
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line:
            continue
        key, option = KEY_LINE.match(line), _OPTION.match(line)
        if entry and entry.key is not None:
            if not entry.explanation and (explanation := _EXPLANATION.match(line)):
                entry.explanation = explanation[1]
                continue
            if key:
                entry.key = f"{entry.key[:MOST_QUESTION_CHARACTERS]}, {key[1].strip()}"
                continue
            yield entry
            entry = None
        if entry is None:  # whatever it starts with, as in "R. A. Fisher flips a coin"
            entry = _Entry(number, [line])
        elif key:
            entry.key = key[1].strip()
        elif option and option[1] in "Aa" and entry.options and len(entry.options[-1][1]) > 1:
            # The answer line is missing, so what followed the last option was the next question.
            lines = entry.options[-1][1]
            stem, lines[1:] = lines[1:], []
            yield entry
            entry = _Entry(after_option, stem, [("A", [option[2]])])
        elif option and (entry.options or option[1] in "AaBb"):
            entry.options.append((option[1].upper(), [option[2]]))
            del entry.options[len(ascii_uppercase) + 1 : -1]  # one too many is enough to refuse it
        elif entry.options:
            entry.options[-1][1].append(line)
            after_option = number if len(entry.options[-1][1]) == 2 else after_option
        else:
            entry.stem.append(line)
            entry.has_gap |= number > last + 1
        last = number
    if entry:
        yield entry


def _question(entry: _Entry, notes: Notes) -> Question:
    if not entry.key:
        raise Unusable(f"{cited(entry.stem[0])} has no line like ANSWER: B after its options.")
    if not entry.options:
        raise Unusable("It has no options. Put each on a line of its own, like A. Heads.")
    letters = "".join(letter for letter, _ in entry.options)
    if not ascii_uppercase.startswith(letters):
        raise Unusable(f"Its options are lettered {cited(', '.join(letters[:20]))}. They must run A, B, C in order.")
    check_option_count(len(letters))
    texts = [" ".join(lines).strip() for _, lines in entry.options]
    check_answer_lengths(entry.key, *texts)
    if entry.has_gap:
        notes.append(f"{cited(entry.stem[0])} was joined to the text below it, as one question.")
    notes += [
        f"Option {letter} ran over several lines, which were joined." for letter, lines in entry.options if lines[1:]
    ]
    correct = right_option(entry.key, dict(enumerate(texts)), "letter")
    return Question("\n".join(entry.stem), tuple(map(Option, texts)), correct, explanation=entry.explanation)
