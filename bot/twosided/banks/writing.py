"""Questions as a spreadsheet that imports again unchanged."""

from collections.abc import Sequence
from decimal import Decimal

from twosided.banks.checks import TRUE_FALSE
from twosided.core.spreadsheets import Cell, Format, guard, unguard, write_table
from twosided.questions.question import LETTERS, Option, Question, in_full

_EXAMPLES = (
    Question(
        "A fair coin has just landed heads five times running. What is the chance of heads on the next flip?",
        (
            Option("Less than 50%", "The coin has no memory, so tails is never due."),
            Option("Exactly 50%"),
            Option("More than 50%", "That would be evidence of bias, but we are told that the coin is fair."),
        ),
        correct=1,
        explanation="Flips are independent: earlier ones do not change the next.",
        topic="Independence",
    ),
    Question(
        "A p-value of 0.03 means that there is a 3% chance that the coin is fair.",
        TRUE_FALSE,
        correct=1,
        explanation="It is the chance of a result at least this extreme if the coin is fair.",
        topic="p-values",
    ),
    Question(
        "You flip a fair coin three times. What is the chance of exactly two heads?",
        value=0.375,
        tolerance=0.005,
        explanation="Three of the eight equally likely sequences have two heads: HHT, HTH and THH.",
        topic="Counting",
    ),
)


def write_bank(questions: Sequence[Question], format: Format) -> bytes:
    # A key under "Correct letter" is never taken for an option's text, even among options H, T, A and B.
    letters = LETTERS[: max([4, *(len(question.options) for question in questions)])]
    headings = ["Question", *letters, "Correct letter", "Numeric answer", "Tolerance", "Explanation", "Topic"]
    rows: list[Sequence[Cell]] = [headings + [f"Feedback {letter}" for letter in letters]]
    for question in questions:
        options = question.options + (Option(""),) * (len(letters) - len(question.options))
        answer: list[Cell] = [LETTERS[question.correct], None, None]
        if question.value is not None and not question.options:
            answer = [None, *(_exact(number, question) for number in (question.value, question.tolerance))]
        row = [question.text, *(option.text for option in options), *answer, question.explanation, question.topic]
        row += [option.feedback for option in options]
        rows.append(row if format == "csv" else [_for_workbook(cell) for cell in row])
    return write_table(rows, format, for_typing=True)


def template(format: Format) -> bytes:
    """A bank to start from, with one question of each kind."""
    return write_bank(_EXAMPLES, format)


def _exact(number: float, question: Question) -> Cell:
    """As text if it is a percentage, or has more than the 15 digits that a spreadsheet keeps."""
    if question.is_written_as_percentage:
        return f"{in_full(Decimal(str(number)).scaleb(2))}%"
    return number if float(f"{number:.15g}") == number else repr(number)


def _for_workbook(cell: Cell) -> Cell:
    """A workbook needs an apostrophe only where the reader would remove one, or would see an error."""
    return guard(cell) if isinstance(cell, str) and (unguard(cell) != cell or cell.startswith("#")) else cell
