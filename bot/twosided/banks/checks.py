"""What every question must satisfy, whatever format it came in."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

from twosided.banks.bank import MOST_TOPIC_CHARACTERS, Bank, Problem
from twosided.core import limits
from twosided.core.errors import Refusal
from twosided.core.markup import escape, shorten
from twosided.questions.question import LETTERS, MOST_EXPLANATION_CHARACTERS, MOST_QUESTION_CHARACTERS, Option, Question

Notes = list[str]
TRUE_FALSE = (Option("True"), Option("False"))
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]")


class Unusable(Exception):
    """Says, in plain text, why one question cannot be taken."""


def cited(text: str) -> str:
    """A short piece of the file, to go in a reason."""
    return f"“{shorten(' '.join(_UNPRINTABLE.sub(' ', text[:200]).split()), 40)}”"


def unaskable(kind: str) -> Unusable:
    return Unusable(f"This is {kind}, which can't be answered with one button or one number.")


def check_count(questions: int) -> None:
    if questions > limits.BANK_QUESTIONS:
        raise Refusal(f"That file has more than the limit of {limits.BANK_QUESTIONS:,} questions. Split it up.")


def check_option_count(options: int) -> None:
    if options > len(LETTERS):
        raise Unusable(f"It has {options:,} options, and the limit is {len(LETTERS)}.")


def check_answer_lengths(*answers: str) -> None:
    """Before keys are matched with options, which is slow on a huge one."""
    if any(len(answer) > MOST_QUESTION_CHARACTERS for answer in answers):
        raise Unusable(f"An answer is longer than the limit of {MOST_QUESTION_CHARACTERS:,} characters.")


def right_by_credit(credits: Sequence[Fraction], notes: Notes) -> int:
    """Which option is right, from the percentage of the marks that each earns."""
    full = [index for index, credit in enumerate(credits) if credit >= 100]
    partial = any(0 < credit < 100 for credit in credits)
    if len(full) > 1 or (not full and sum(credit > 0 for credit in credits) > 1):
        raise unaskable("a question with several right answers")
    if not full:
        raise Unusable("No option earns full marks." if partial else "No option is marked as right.")
    if partial or min(credits) < 0:
        notes.append("Part marks and penalties were left out: an answer is either right or wrong.")
    return full[0]


def category_topic(path: str, notes: Notes) -> str:
    """A Moodle category without the levels that Moodle itself puts on top. `//` is a slash within a name."""
    if len(path) > MOST_QUESTION_CHARACTERS:
        raise Unusable(f"The category is {len(path):,} characters long, and the limit is {MOST_TOPIC_CHARACTERS}.")
    levels: list[str] = [level.strip().replace("//", "/") for level in re.findall(r"(?:[^/]|//)+", path)]
    for added in (r"\$\w+\$", "top", "Default for .+"):
        if levels and re.fullmatch(added, levels[0]):
            del levels[0]
    if len(topic := "/".join(levels)) > MOST_TOPIC_CHARACTERS:
        notes.append(f"The category is too long for a topic, so only its last part was kept: {cited(levels[-1])}.")
        return levels[-1]
    return topic


class Gatherer:
    """Sorts a file's questions into those taken and those not."""

    def __init__(self, format: str) -> None:
        self._format = format
        self._questions: list[Question] = []
        self._problems: list[Problem] = []
        self._notes: list[Problem] = []

    def add(self, line: int, build: Callable[[Notes], Question], place: str = "") -> None:
        """`build` raises `Unusable`, or returns the question and adds to the notes that it is given."""
        notes: Notes = []
        try:
            self._questions.append(_checked(build(notes), notes))
        except Unusable as reason:
            self._problems.append(Problem(line, f"{place}{reason}"))
        else:
            self._notes += [Problem(line, place + note) for note in dict.fromkeys(notes)]

    def note(self, line: int, reason: str) -> None:
        self._notes.append(Problem(line, reason))

    def bank(self) -> Bank:
        return Bank(tuple(self._questions), tuple(self._problems), tuple(self._notes), self._format)


def _checked(question: Question, notes: Notes) -> Question:
    def cleaned(text: str) -> str:
        text, removed = _UNPRINTABLE.subn("", re.sub(r"\r\n|[\r\v\f]", "\n", text))
        text = text.replace("\u00a0", " ")  # text pasted from a web page would not wrap on a phone
        if removed:
            notes.append("Characters that can't be shown were removed.")
        if "\ufffd" in text:
            notes.append("It has a \ufffd where a character was lost before the file was saved.")
        return text.strip()

    check_option_count(len(question.options))
    options = tuple(Option(cleaned(option.text), cleaned(option.feedback)) for option in question.options)
    text, explanation, topic = map(cleaned, (question.text, question.explanation, question.topic))
    if not text:
        raise Unusable("The question has no text.")
    if question.value is None and len(options) < 2:
        raise Unusable("It needs at least two options.")
    _check_length("The question, with its options,", MOST_QUESTION_CHARACTERS, text, *(each.text for each in options))
    _check_length("The explanation", MOST_EXPLANATION_CHARACTERS, explanation)
    if len(topic) > MOST_TOPIC_CHARACTERS:
        raise Unusable(f"The topic is {len(topic):,} characters long, and the limit is {MOST_TOPIC_CHARACTERS}.")
    seen: dict[str, str] = {}
    for letter, option in zip(LETTERS, options, strict=False):
        if not option.text:
            raise Unusable(f"Option {letter} is empty.")
        _check_length(f"The feedback on option {letter}", MOST_EXPLANATION_CHARACTERS, option.feedback)
        if (first := seen.setdefault(" ".join(unicodedata.normalize("NFC", option.text).split()), letter)) != letter:
            raise Unusable(f"Options {first} and {letter} are the same: {cited(option.text)}.")
    return replace(question, text=text, options=options, explanation=explanation, topic=topic)


def _check_length(what: str, most: int, *texts: str) -> None:
    if (length := sum(map(len, texts))) > most:
        raise Unusable(f"{what} is {length:,} characters long, and the limit is {most:,}.")
    if (length := sum(len(escape(text)) for text in texts)) > most:
        raise Unusable(
            f"{what} takes {length:,} characters in Discord, where signs such as * and _ count twice. "
            f"The limit is {most:,}."
        )
