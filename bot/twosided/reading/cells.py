"""What one cell of a file of flips holds."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import Literal

from rapidfuzz.distance import OSA

from twosided.errors import Refusal
from twosided.reading.flips import read_order
from twosided.reading.numbers import tidy
from twosided.reading.tables import Row

Kind = Literal["blank", "letters", "word", "digits", "number", "typo", "text"]
FLIP_KINDS = ("letters", "word", "digits")
ADVICE = "Put one flip in each row, as H or T."


@lru_cache(maxsize=4096)
def classify(cell: str) -> tuple[Kind, str]:
    """What sort of thing a cell holds, and its flips if it has any."""
    text = tidy(cell).strip("[](){}'\"` ")
    if not text:
        return "blank", ""
    if re.fullmatch(r"[01][01\s]*|[01][.,]0+", text):
        return "digits", re.sub(r"\s|[.,]0+", "", text).translate(str.maketrans("10", "HT"))
    if text.upper() in ("TRUE", "FALSE"):
        return "digits", "H" if text.upper() == "TRUE" else "T"
    if re.fullmatch(r"#?\d+[.)]?", text):
        return "number", ""
    try:
        order = read_order(text)
    except Refusal:
        order = ""
    if order and not re.fullmatch(r"h(eads?)? ?/ ?t(ails?)?", text, re.IGNORECASE):
        return "word" if re.fullmatch(r"heads?|tails?", text, re.IGNORECASE) else "letters", order
    bare = re.sub(r"[\s,]", "", text.lower())
    mostly_flips = max(sum(map(bare.count, "ht")), sum(map(bare.count, "01"))) >= 0.7 * len(bare) and not order
    misspelt = len(bare) < 7 and min(OSA.distance(bare, word) for word in ("heads", "tails", "head", "tail")) == 1
    return "typo" if (len(bare) == 1 and bare != "#") or mostly_flips or misspelt else "text", ""


def kind_of(cell: str) -> Kind:
    # A column of row numbers would swamp the cache.
    return "number" if cell.isdecimal() and cell.strip("01") else classify(cell)[0]


def holds_flips(row: Row) -> bool:
    return any(kind_of(cell) in FLIP_KINDS for cell in row.cells)


def is_index(cells: list[str]) -> bool:
    numbers = [cell.strip("#.) ") for cell in cells if cell]
    if len(numbers) < 2 or not all(number.isdecimal() and len(number) < 10 for number in numbers):
        return False
    return int(numbers[-1]) > 1 and all(int(after) > int(before) for before, after in pairwise(numbers))
