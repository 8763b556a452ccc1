"""Moodle's GIFT format: `::title:: question {=right #feedback ~wrong ####explanation}`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial

from twosided.banks import numeric
from twosided.banks.bank import Bank
from twosided.banks.checks import (
    TRUE_FALSE,
    Gatherer,
    Notes,
    Unusable,
    category_topic,
    check_count,
    check_option_count,
    right_by_credit,
    unaskable,
)
from twosided.banks.keys import truth
from twosided.banks.richtext import readable
from twosided.questions.question import Option, Question

# An escaped character is hidden as a lone surrogate, which decoded text cannot hold, until the parts are split.
_ESCAPES = {f"\\{sign}": chr(0xD800 + index) for index, sign in enumerate("\\~=#{}:n")}
_RESTORED = {ord(hidden): escape[1].replace("n", "\n") for escape, hidden in _ESCAPES.items()}
SIGN = re.compile(r"\{\s*+(?:[=~#]|(?:t|f|true|false)\s*+[#}]|\})|^\$CATEGORY:", re.IGNORECASE | re.MULTILINE)
"""What makes a text look like GIFT."""
_FORMAT = re.compile(r"\s*+\[(html|moodle|plain|markdown)\]", re.IGNORECASE)
_CREDIT = re.compile(r"\s*+%(-?[0-9]{1,3}(?:[.,][0-9]{1,20})?)%")
_CATEGORY = "$CATEGORY:"
_FIX = "Put a backslash before any = ~ # { or } that is part of the text."


def read(text: str) -> Bank:
    for escape, hidden in _ESCAPES.items():
        text = text.replace(escape, hidden)
    entries, category = [], ""
    for line, block in _blocks(text):
        if _is_category(block):
            category = block[len(_CATEGORY) :].translate(_RESTORED)
        else:
            entries.append((line, block, category))
            check_count(len(entries))
    gatherer = Gatherer("GIFT")
    if titled := next((line for line, block, _ in entries if block.startswith("::")), None):
        gatherer.note(titled, "The questions' ::titles:: were left out, as students never see them.")
    for line, block, category in entries:
        gatherer.add(line, partial(_question, block, category))
    return gatherer.bank()


def _is_category(line: str) -> bool:
    return line[: len(_CATEGORY)].upper() == _CATEGORY


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    """Blank lines part questions, unless more answers follow inside open braces."""
    lines: list[str] = []
    start, last, is_open = 0, 0, False
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if not line:
            continue
        if line.startswith("//"):
            last += last == number - 1
            continue
        if lines:
            after_gap = number > last + 1 and not (line[0] in "=~#}" if is_open else line[0] == "{")
            titled = not is_open and line.startswith("::") and lines[-1].endswith("}")
            if after_gap or titled or _is_category(line) or _is_category(lines[0]):
                yield start, "\n".join(lines)
                lines, is_open = [], False
        if not lines:
            start = number
        lines.append(line)
        last = number
        if "{" in line or "}" in line:
            is_open = line.rfind("{") > line.rfind("}")
    if lines:
        yield start, "\n".join(lines)


def _question(block: str, category: str, notes: Notes) -> Question:
    title = ""
    if block.startswith("::"):
        title, closed, block = block[2:].partition("::")
        if not closed:
            raise Unusable("Its title starts with :: and has no :: to end it.")
    opened, closed_count = block.count("{"), block.count("}")
    if not opened and not closed_count:
        raise Unusable("It has no answers in braces. If it is part of a question, remove the blank line between them.")
    if opened != closed_count or block.find("}") < block.find("{"):
        raise Unusable(f"Its braces don't pair up. {_FIX}")
    if re.search(r"\{[0-9]*:[A-Z_]+:", block):
        raise unaskable("a cloze question")
    if opened > 1:
        raise Unusable(f"It has more than one pair of braces. Leave a blank line between questions. {_FIX}")
    before, answers, after = re.split("[{}]", block)
    answers, _, explanation = answers.partition("####")
    after = "" if after.lstrip().startswith("//") else after
    if after.strip():
        before = f"{before}_____{after}"
    format = found[1].lower() if (found := _FORMAT.match(before)) else "moodle"
    text = _Text(format, notes)
    question = Question(
        text.shown(before) or text.shown(title),
        explanation=text.feedback(explanation),
        topic=category_topic(category, notes),
    )
    answers = answers.strip()
    if not answers:
        raise unaskable("an essay question")
    if answers.startswith("#"):
        return _numeric(answers[1:], question, text, notes)
    key, *feedback = answers.split("#", 2)
    if (is_true := truth(key)) is not None:
        if_wrong, if_right = map(text.feedback, [*feedback, "", ""][:2])
        feedback = [if_right, if_wrong] if is_true else [if_wrong, if_right]
        options = tuple(replace(option, feedback=said) for option, said in zip(TRUE_FALSE, feedback, strict=True))
        return replace(question, options=options, correct=0 if is_true else 1)
    if "~" not in answers:
        raise unaskable("a matching question" if "->" in answers else "a short-answer question")
    return _choice(answers, question, text, notes)


class _Text:
    """Reads the parts of a question, which take its format unless they name their own."""

    def __init__(self, format: str, notes: Notes) -> None:
        self._format, self._notes = format, notes

    def shown(self, source: str, essential: bool = True) -> str:
        found = _FORMAT.match(source)
        source, format = (source[found.end() :], found[1].lower()) if found else (source, self._format)
        return readable(source.translate(_RESTORED), format, self._notes, essential=essential) if source else ""

    def feedback(self, source: str) -> str:
        return self.shown(source, essential=False)


def _answers(source: str) -> list[tuple[Fraction, str, str]]:
    """Each answer's percentage, text and feedback."""
    marks = source.count("=") + source.count("~")
    led = len(re.findall(r"^[=~]", source, re.MULTILINE))
    # With one answer to a line, a mark in mid-line is text, as in X ~ Bin(n, p), that Moodle would split silently.
    if source[0] not in "=~" or 1 < led < marks < 2 * led or (led > 1 and re.search(r"(?<=[^\n])[=~]\s", source)):
        raise Unusable(f"It has an = or a ~ in the middle of an answer. {_FIX}")
    check_option_count(marks)
    answers = []
    for mark, rest in re.findall(r"([=~])([^=~]*)", source):
        credit = Fraction(100 if mark == "=" else 0)
        if found := _CREDIT.match(rest):
            credit, rest = Fraction(found[1].replace(",", ".")), rest[found.end() :]
        answer, _, feedback = rest.partition("#")
        answers.append((credit, answer, feedback))
    return answers


def _choice(source: str, question: Question, text: _Text, notes: Notes) -> Question:
    answers = _answers(source)
    if source.count("=") > 1:
        raise Unusable(f"It has several right answers, and only one can be. {_FIX}")
    correct = right_by_credit([credit for credit, _, _ in answers], notes)
    options = tuple(Option(text.shown(answer), text.feedback(feedback)) for _, answer, feedback in answers)
    return replace(question, options=options, correct=correct)


def _numeric(source: str, question: Question, text: _Text, notes: Notes) -> Question:
    source = source.strip()
    graded = []
    for credit, answer, feedback in _answers(source if source.startswith(("=", "~")) else f"={source}"):
        value, _, tolerance = answer.partition(":")
        span = None if value.strip() in ("", "*") else numeric.read_span(value.strip(), tolerance.strip())
        graded.append(numeric.Graded(span, credit, text.feedback(feedback)))
    return numeric.asking_for_best(graded, question, notes)
