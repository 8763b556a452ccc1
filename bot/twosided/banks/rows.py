"""One row of a spreadsheet, as a question."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

from twosided.banks import numeric
from twosided.banks.checks import (
    TRUE_FALSE,
    Notes,
    Unusable,
    check_answer_lengths,
    check_option_count,
    cited,
    unaskable,
)
from twosided.banks.columns import MOST_COLUMNS, Columns
from twosided.banks.keys import Meaning, right_option, truth
from twosided.core.coins import fraction_text
from twosided.core.spreadsheets import DATE, unguard
from twosided.parsing.uploads import MisquotedRow, Row, ShownRow
from twosided.questions.question import Option, Question

_ERROR = re.compile(r"#(?:NAME\?|VALUE!|REF!|DIV/0!|NUM!|NULL!|N/A|SPILL!|ERROR!)")
_OTHER_KINDS = re.compile(r"essay|match|short|cloze|fill|open|order|check ?box|poll|multi\w*[- ]?(?:select|resp|answ)")
_SUMS_UP = re.compile(r"(?:all|none|both|neither) of (?:the above|these|them)", re.IGNORECASE)


def cell_at(cells: Sequence[str], column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""


@dataclass(frozen=True)
class RowReader:
    columns: Columns
    headings: Sequence[str]
    from_zero: bool

    def question(self, row: Row, notes: Notes) -> Question:
        cells = self._intact_cells(row, notes)
        parts = {role: text for role, column in self.columns.single.items() if (text := cell_at(cells, column))}
        listed = {
            role: {index: text for index, column in sorted(places.items()) if (text := cell_at(cells, column))}
            for role, places in self.columns.listed.items()
        }
        keys = [(meaning, key) for meaning, column in self.columns.keys if (key := cell_at(cells, column))]
        if _OTHER_KINDS.search(kind := parts.get("kind", "")[:100].lower()):
            raise unaskable(f"a question of type {cited(kind)}")
        if "picture" in parts:
            raise Unusable("It depends on a picture, and pictures can't be imported.")
        if not keys and not parts.keys() & {"value", "low", "high"}:
            raise Unusable(f"No right answer is given for {cited(parts.get('question') or max(cells, key=len))}.")
        check_answer_lengths(*listed["option"].values(), *(key for _, key in keys))
        check_option_count(len(listed["option"]))
        question = Question(
            parts.get("question", ""), explanation=parts.get("explanation", ""), topic=parts.get("topic", "")
        )
        if not listed["option"] and not listed["wrong"] and (not keys or truth(keys[0][1]) is None):
            if listed["feedback"] or "right feedback" in parts:
                notes.append("Feedback on options was left out, because this question asks for a number.")
            return numeric.asking_for(_checked_scale(_span([key for _, key in keys], parts), question), question, notes)
        if not keys:
            raise Unusable("It has options, but its answer is in a column for numeric questions.")
        if parts.keys() & {"value", "tolerance", "low", "high"}:
            notes.append("The numeric answer or tolerance was left out, because this question has options.")
        question = (
            _with_wrong(question, keys, listed) if listed["wrong"] else self._keyed(question, keys, listed, notes)
        )
        shown = dict(row.rounded if isinstance(row, ShownRow) else ())
        options = tuple(replace(option, text=shown.get(option.text, option.text)) for option in question.options)
        return _with_right_feedback(replace(question, options=options), parts.get("right feedback", ""))

    def _intact_cells(self, row: Row, notes: Notes) -> list[str]:
        """Stops at what a spreadsheet or a stray delimiter has garbled."""
        if isinstance(row, MisquotedRow):
            raise Unusable(
                "A quotation mark is out of place, and may have swallowed the lines below. "
                'Put the whole cell in quotation marks, and double those inside it: "A ""fair"" coin".'
            )
        if not isinstance(row, ShownRow) and any(row.cells[len(self.headings) :]):
            raise Unusable("It has more cells than there are headings. Put quotation marks round text with a comma.")
        cells = list(row.cells[:MOST_COLUMNS])
        texts = {self.columns.single.get(role) for role in ("question", "explanation", "topic")}
        for column in sorted(self.columns.used & set(range(len(cells)))):
            cell, where = cells[column], f"The cell under {cited(self.headings[column])}"
            is_date = column in row.dates if isinstance(row, ShownRow) else re.fullmatch(DATE, cell, re.IGNORECASE)
            if is_date and column not in texts:
                raise Unusable(
                    f"{where} holds a date or time, {cited(cell.removesuffix(' 00:00:00'))}. Spreadsheets do that to "
                    "1/2 and 3:1. Type it again with an apostrophe in front, like '1/2."
                )
            if _ERROR.fullmatch(cell):
                raise Unusable(f"{where} holds the error {cell}. Type it again with an apostrophe in front.")
            cells[column] = unguard(cell)
            # An export, which puts these apostrophes there, is the one layout that has keys by letter.
            if cells[column] != cell and not any(meaning == "letter" for meaning, _ in self.columns.keys):
                notes.append(f"The apostrophe at the start of {cited(cell)} was removed.")
        return cells

    def _keyed(
        self, question: Question, keys: list[tuple[Meaning, str]], listed: dict[str, dict[int, str]], notes: Notes
    ) -> Question:
        texts = listed["option"] or {index: option.text for index, option in enumerate(TRUE_FALSE)}
        right = {right_option(key, texts, meaning, from_zero=self.from_zero) for meaning, key in keys}
        if len(right) > 1:
            raise Unusable(f"Its right answers disagree: {' and '.join(cited(key) for _, key in keys[:3])}.")
        if max(texts) >= len(texts):
            notes.append("An option was empty, so those after it moved up a letter.")
        if listed["feedback"].keys() - texts.keys():
            notes.append("Feedback on an empty option was left out.")
        options = tuple(Option(text, listed["feedback"].get(index, "")) for index, text in texts.items())
        return replace(question, options=options, correct=list(texts).index(right.pop()))


def _with_wrong(question: Question, keys: list[tuple[Meaning, str]], listed: dict[str, dict[int, str]]) -> Question:
    """The right answer goes at a place fixed by the question's text, but never after `None of the above`."""
    if len(keys) > 1:
        raise unaskable("a question with several right answers")
    feedback = listed["feedback"] | listed["wrong feedback"]
    options = [Option(text, feedback.get(index, "")) for index, text in listed["wrong"].items()]
    right = Option(keys[0][1])
    last = next((index for index, option in enumerate(options) if _SUMS_UP.match(option.text)), len(options))
    place = last if _SUMS_UP.match(right.text) else zlib.crc32(question.text.encode(errors="replace")) % (last + 1)
    return replace(question, options=(*options[:place], right, *options[place:]), correct=place)


def _with_right_feedback(question: Question, feedback: str) -> Question:
    options = list(question.options)
    right = options[question.correct]
    options[question.correct] = replace(right, feedback="\n".join(filter(None, (right.feedback, feedback))))
    return replace(question, options=tuple(options))


def _span(keys: list[str], parts: dict[str, str]) -> numeric.Span:
    answers = {*keys, *([parts["value"]] if "value" in parts else [])}
    if len(answers) > 1:
        raise Unusable(f"Its right answers disagree: {' and '.join(map(cited, sorted(answers)[:3]))}.")
    answer = next(iter(answers), "")
    if "low" not in parts and "high" not in parts:
        if not re.search(r"\d|[½⅓⅔¼¾⅕⅙⅛]", answer):
            raise Unusable(f"It has no options, and its answer {cited(answer)} is not a number, True or False.")
        return numeric.read_span(answer, parts.get("tolerance", ""))
    span = numeric.between(parts.get("low", ""), parts.get("high", ""))
    if "tolerance" in parts or (answer and numeric.read_span(answer).value != span.value):
        raise Unusable("Give either an answer with a tolerance, or a minimum and a maximum, and not both.")
    return span


def _checked_scale(span: numeric.Span, question: Question) -> numeric.Span:
    if span.could_be_a_share_in(question):
        share, points = (fraction_text(each) for each in (100 * span.value, span.value))
        raise Unusable(
            f"It asks for a percentage, so its answer could be {share}% or {points}%. Write which, with the %."
        )
    return span
