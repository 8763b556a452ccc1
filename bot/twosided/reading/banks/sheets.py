"""Questions in a spreadsheet, one to a row."""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from twosided import limits
from twosided.classroom.banks import Bank
from twosided.classroom.questions import MOST_QUESTION_CHARACTERS, Option, Question
from twosided.errors import Refusal
from twosided.markup import escape, quote
from twosided.reading.banks import numeric
from twosided.reading.banks.checks import (
    TRUE_FALSE,
    Gatherer,
    Notes,
    Unusable,
    check_count,
    check_option_count,
    cited,
    unaskable,
)
from twosided.reading.banks.columns import MOST_COLUMNS, Columns, is_heading, read_columns
from twosided.reading.banks.keys import Meaning, right_option, truth
from twosided.reading.tables import Row, Upload, read_sheets
from twosided.spreadsheets import DATE, unguard

_HEADING_ROWS = 50
_ERROR = re.compile(r"#(?:NAME\?|VALUE!|REF!|DIV/0!|NUM!|NULL!|N/A|SPILL!|ERROR!)")
_OTHER_KINDS = re.compile(r"essay|match|short|cloze|fill|open|order|check ?box|poll|multi\w*[- ]?(?:select|resp|answ)")
_SUMS_UP = re.compile(r"(?:all|none|both|neither) of (?:the above|these|them)", re.IGNORECASE)


def read(upload: Upload) -> Bank:
    most = limits.BANK_QUESTIONS
    sheets = read_sheets(upload, is_heading=is_heading, most_rows=4 * most, most_cells=100 * most)
    starts = {
        name: next((index for index, row in enumerate(rows[:_HEADING_ROWS]) if is_heading(row.cells)), None)
        for name, rows in sheets.items()
    }
    if sheets and all(start is None for start in starts.values()):
        raise Refusal(
            f"I found no row of headings in {quote(upload.name)}. It needs a column called `Question` and one called "
            "`Correct`, with any options under `A`, `B`, `C` and so on."
        )
    gatherer, count = Gatherer("XLSX" if upload.is_workbook else "CSV"), 0
    for name, rows in sheets.items():
        place = f"Sheet {cited(name)}: " if len(sheets) > 1 else ""
        if (start := starts[name]) is None:
            gatherer.note(rows[0].line, f"{place}It has no Question and Correct headings, so it was left out.")
            continue
        heading = rows[start]
        wording = _wording(heading)
        body = [row for row in rows[start + 1 :] if _wording(row) != wording]
        check_count(count := count + len(body))
        try:
            columns = read_columns(heading.cells)
        except Unusable as reason:
            raise Refusal(escape(f"{place}{reason} See row {heading.line:,}.")) from None
        # A row that has nothing but its number is a form's unused line.
        body = [row for row in body if any(cell for at, cell in enumerate(row.cells) if at not in columns.serials)]
        for row in rows[:start]:
            if sum(map(bool, row.cells)) > 2:
                gatherer.note(row.line, f"{place}This row is above the headings, so it was left out.")
        for reason_ in _layout_notes(heading, columns, body):
            gatherer.note(heading.line, place + reason_)
        sheet = _Sheet(columns, heading.cells, upload.is_workbook, _counts_from_zero(columns, body))
        for row in body:
            gatherer.add(row.line, partial(sheet.question, row), place)
    if upload.is_workbook and any("/media/" in name for name in zipfile.ZipFile(io.BytesIO(upload.data)).namelist()):
        gatherer.note(1, "The workbook's pictures were left out. Remove any question that depends on one.")
    return gatherer.bank()


def _wording(row: Row) -> list[str]:
    return [cell.lower() for cell in row.cells if cell]


def _at(cells: Sequence[str], column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""


def _layout_notes(heading: Row, columns: Columns, body: Sequence[Row]) -> Notes:
    filled = {column for row in body for column, cell in enumerate(row.cells[:MOST_COLUMNS]) if cell}
    unused = sorted(filled - columns.used - set(columns.serials))
    names = [cited(name) if (name := _at(heading.cells, at)) else f"column {at + 1} (no heading)" for at in unused]
    notes = [f"These columns were left out: {', '.join(names[:10])}{' and more' * (len(names) > 10)}."] if names else []
    if columns.listed["wrong"]:
        notes.append("Each right answer was put in among the wrong ones, so that it is not always A.")
    return notes


def _counts_from_zero(columns: Columns, body: Sequence[Row]) -> bool:
    """Whether some key is 0 where no option is, as in files that a program wrote."""
    for row in body:
        if any(_at(row.cells, column) == "0" for _, column in columns.keys):
            options = [text for column in columns.listed["option"].values() if (text := _at(row.cells, column))]
            if options and not any(re.fullmatch(r"0(?:[.,]0*)? ?%?", text) for text in options):
                return True
    return False


@dataclass(frozen=True)
class _Sheet:
    columns: Columns
    headings: Sequence[str]
    is_workbook: bool
    from_zero: bool

    def question(self, row: Row, notes: Notes) -> Question:
        cells = self._intact_cells(row, notes)
        parts = {role: text for role, column in self.columns.single.items() if (text := _at(cells, column))}
        listed = {
            role: {index: text for index, column in sorted(places.items()) if (text := _at(cells, column))}
            for role, places in self.columns.listed.items()
        }
        keys = [(meaning, key) for meaning, column in self.columns.keys if (key := _at(cells, column))]
        if _OTHER_KINDS.search(kind := parts.get("kind", "")[:100].lower()):
            raise unaskable(f"a question of type {cited(kind)}")
        if "picture" in parts:
            raise Unusable("It depends on a picture, and pictures can't be imported.")
        if not keys and not parts.keys() & {"value", "low", "high"}:
            raise Unusable(f"No right answer is given for {cited(parts.get('question') or max(cells, key=len))}.")
        if any(
            len(text) > MOST_QUESTION_CHARACTERS for text in (*listed["option"].values(), *(key for _, key in keys))
        ):
            raise Unusable(f"An answer is longer than the limit of {MOST_QUESTION_CHARACTERS:,} characters.")
        check_option_count(len(listed["option"]))
        question = Question(
            parts.get("question", ""), explanation=parts.get("explanation", ""), topic=parts.get("topic", "")
        )
        if not listed["option"] and not listed["wrong"] and (not keys or truth(keys[0][1]) is None):
            if listed["feedback"] or "right feedback" in parts:
                notes.append("Feedback on options was left out, because this question asks for a number.")
            return numeric.asking_for(_span([key for _, key in keys], parts), question, notes)
        if not keys:
            raise Unusable("It has options, but its answer is in a column for numeric questions.")
        if parts.keys() & {"value", "tolerance", "low", "high"}:
            notes.append("The numeric answer or tolerance was left out, because this question has options.")
        question = (
            _with_wrong(question, keys, listed) if listed["wrong"] else self._keyed(question, keys, listed, notes)
        )
        return _with_right_feedback(question, parts.get("right feedback", ""))

    def _intact_cells(self, row: Row, notes: Notes) -> list[str]:
        """Stops at what a spreadsheet or a stray delimiter has garbled."""
        if row.misquoted:
            raise Unusable(
                "A quotation mark is out of place, and may have swallowed the lines below. "
                'Put the whole cell in quotation marks, and double those inside it: "A ""fair"" coin".'
            )
        if not self.is_workbook and any(row.cells[len(self.headings) :]):
            raise Unusable("It has more cells than there are headings. Put quotation marks round text with a comma.")
        cells = list(row.cells[:MOST_COLUMNS])
        texts = {self.columns.single.get(role) for role in ("question", "explanation", "topic")}
        for column in sorted(self.columns.used & set(range(len(cells)))):
            cell, where = cells[column], f"The cell under {cited(self.headings[column])}"
            is_date = column in row.dates if self.is_workbook else re.fullmatch(DATE, cell, re.IGNORECASE)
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
