"""What one cell of a file of flips holds."""

import re
from functools import lru_cache
from typing import Literal

from rapidfuzz.distance import OSA

from twosided.core import limits
from twosided.core.coins import FROM_DIGITS
from twosided.core.errors import Refusal
from twosided.parsing.flips import read_order
from twosided.parsing.numbers import phrase, tidy
from twosided.parsing.uploads import Row

Kind = Literal["blank", "missing", "letters", "word", "digits", "number", "typo", "text"]
FLIP_KINDS = ("letters", "word", "digits")
ADVICE = "Put one flip in each row, as H or T."
TOTAL = re.compile(r"(grand |class )?(totals?|sum|all|overall)\b")
DERIVED = re.compile(
    r"(expected|theoretical|predicted|percent(age)?|proportion|relative|probability|share|fraction|ratio|average|avg|"
    r"mean|median|sd|std|min|max|diff(erence)?|tally)\b|%"
)
"""Labels of figures that are worked out from the flips, or that stand beside them."""

LABEL_HEADING = re.compile(
    r"#|nr?\.?|no\.?|(flip|toss|trial|throw|coin) ?(#|no\.?|number)"
    r"|.*\b(id|index|student|group|team|table|section|class|week|day|date|time|timestamp|round|session|age|year|seat)\b.*"
    r"|(running|cumulative) .*|.* so far|proportion.*|average|mean"
)
COIN_HEADING = re.compile(r"(?<![a-z])(heads?|tails?|flips?|toss(es)?|result|outcome)(?![a-z])")
MISSING = {"na", "n/a", "nan", "<na>", "null", "#null!", "#n/a", ".", "missing"}

_ROLES = {"heads": r"h|heads?", "tails": r"t|tails?", "total": r"n|total|flips|tosses|trials|throws"}
_AROUND_A_ROLE = re.compile(
    r"^(number of|no\.? of|num|n|#( of)?|total|how many|observed|running|cumulative)[ _]+(?=[a-z])"
    r"|([ _]count| so far| did you (get|do)| ?\(?(out of|in|of|/) ?\d+( flips| tosses)?\)?)?[?:]?$"
)


@lru_cache(maxsize=4096)
def classify(cell: str) -> tuple[Kind, str]:
    """What sort of thing a cell holds, and its flips if it has any."""
    text = tidy(cell).strip("[](){}'\"` ")
    if not text:
        return "blank", ""
    if text.lower() in MISSING:
        return "missing", ""
    if re.fullmatch(r"[01][01\s]*|[01]?[.,]0+", text):
        return "digits", (re.sub(r"\s|[.,]0+", "", text) or "0").translate(FROM_DIGITS)
    if text.upper() in ("TRUE", "FALSE"):
        return "digits", "H" if text.upper() == "TRUE" else "T"
    if re.fullmatch(r"#?\d+[.)]?", text):
        return "number", ""
    try:
        order = read_order(text)
    except Refusal:
        order = ""
    if order and not re.fullmatch(r"h(eads?)? ?/ ?t(ails?)?|heads? ?(and|&|-) ?tails?", text, re.IGNORECASE):
        return "word" if re.fullmatch(r"heads?|tails?", text, re.IGNORECASE) else "letters", order
    bare = re.sub(r"""[\s,"'\[\]]""", "", text.lower())
    mostly_flips = max(sum(map(bare.count, "ht")), sum(map(bare.count, "01"))) >= 0.7 * len(bare) and not order
    misspelt = len(bare) < 7 and min(OSA.distance(bare, word) for word in ("heads", "tails", "head", "tail")) == 1
    return "typo" if (len(bare) == 1 and bare != "#") or mostly_flips or misspelt else "text", ""


def kind_of(cell: str) -> Kind:
    # A column of row numbers would swamp the cache.
    return "number" if cell.isdecimal() and cell.strip("01") else classify(cell)[0]


def holds_flips(row: Row) -> bool:
    return any(kind_of(cell) in FLIP_KINDS for cell in row.cells)


def check_width(rows: list[Row]) -> None:
    if widest := next((row for row in rows if len(row.cells) > limits.TABLE_COLUMNS), None):
        raise Refusal(f"Row {widest.line:,} has more than the limit of {limits.TABLE_COLUMNS:,} columns. {ADVICE}")


def is_index(cells: list[str]) -> bool:
    last, count = -1, 0
    for number in (cell.removesuffix(".00").strip("#.) ") for cell in cells if cell):
        if not number.isdecimal() or len(number) > 9 or int(number) <= last:
            return False
        last, count = int(number), count + 1
    return count > 1 and last > 1


def missing_note(count: int) -> str:
    return f"; {count:,} missing, left out" if count else ""


def is_numeric(cell: str) -> bool:
    return bool(re.fullmatch(r"\.?\d[\d,. ]*%?", cell))


def role_of(heading: str) -> str | None:
    """`heads`, `tails` or `total`, if that is what a heading says that it counts."""
    name = _AROUND_A_ROLE.sub("", phrase(heading[:80]))
    return next((role for role, pattern in _ROLES.items() if re.fullmatch(pattern, name)), None)


def is_summary_label(cell: str) -> bool:
    return bool(role_of(cell) or TOTAL.match(phrase(cell)) or DERIVED.match(phrase(cell)) or phrase(cell) == "count")
