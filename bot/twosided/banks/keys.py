"""Which option an answer key means, when it may be a letter, a number or the option's text."""

import re
from collections.abc import Mapping
from string import ascii_uppercase
from typing import Literal

from twosided.banks.checks import Unusable, cited, unaskable
from twosided.banks.numeric import number
from twosided.parsing.numbers import phrase

Meaning = Literal["any", "letter", "position", "text"]
"""What the file says that its keys are."""

_LABEL = r"(?:(?:option|choice|answer) ?)?\(?([a-z]|[0-9]{1,2})(?:\.0|[.)])?"
_TRUTH = {"true": True, "t": True, "false": False, "f": False}


def truth(key: str) -> bool | None:
    return _TRUTH.get(key.strip().lower())


def place_of(label: str) -> int:
    """Counting from 0: both `b` and `2` are 1."""
    return int(label) - 1 if label.isdigit() else ord(label) - ord("a")


def right_option(key: str, options: Mapping[int, str], meaning: Meaning = "any", *, from_zero: bool = False) -> int:
    """`options` and the result are numbered from 0. `from_zero` says that other keys in the file count that way."""
    if _lists_several(key, options, meaning):
        raise unaskable(f"a question with several right answers ({cited(key)})")
    labelled, named = _by_label(key, options), _by_text(key, options)
    is_digit = key[:1].isdigit()
    if labelled is not None and meaning == ("position" if is_digit else "letter") and not (is_digit and from_zero):
        return labelled
    if named and meaning == "text":
        labelled = None
    if labelled is not None and is_digit and from_zero:
        raise Unusable(f"Another key is 0, so {cited(key)} may count from 0 or from 1. Write the option's letter.")
    readings = sorted({*named, *([] if labelled is None else [labelled])})
    if len(readings) == 1 or len({options[index] for index in readings}) == 1:  # twins are reported later, as twins
        return readings[0]
    if readings:
        choices = " or ".join(f"{_clear_key(index, options)} for {cited(options[index])}" for index in readings)
        raise Unusable(f"The right answer {cited(key)} could mean more than one option. Write {choices}.")
    raise Unusable(f"The right answer {cited(key)} is not the letter, the number or the text of any option.")


def _lists_several(key: str, options: Mapping[int, str], meaning: Meaning) -> bool:
    """`A, C` or `1,2`, unless an option says just that. A spreadsheet that has commas for points saves 1,2 as 1.2."""
    separators = r"[,;&/| .]+" if meaning == "position" else r"[,;&/| ]+"
    parts = list(key) if re.fullmatch("[A-J]{2,4}", key) else re.split(rf"{separators}(?:and |or )?", key)
    if len(parts) < 2 or any(_by_label(part, options) is None for part in parts):
        return False
    is_an_option = phrase(key) in map(phrase, options.values()) or ("," not in key and _by_text(key, options))
    return meaning == "position" or not is_an_option


def _by_label(key: str, options: Mapping[int, str]) -> int | None:
    """`B`, `b)`, `2`, `Option B`, or `B. Heads` where B is Heads."""
    found = re.fullmatch(rf"{_LABEL}(?:(?:(?<=[.)])|:| -) (.+))?", phrase(key))
    if not found:
        return None
    index = place_of(found[1])
    return index if index in options and found[2] in (None, phrase(options[index])) else None


def _by_text(key: str, options: Mapping[int, str]) -> list[int]:
    """The options that match most closely: as typed, in any letter case, as a truth value or as a number."""
    # A key of 1 is no likely way to write an option of 100%, when it could be the first option.
    is_place = _by_label(key, options) is not None
    for form in (str, lambda text: phrase(text).rstrip("."), truth, _amount):
        if (wanted := form(key)) is not None:
            matches = [index for index, text in options.items() if form(text) == wanted]
            if form is _amount and is_place:
                matches = [index for index in matches if not re.search("[%/]", options[index])]
            if matches:
                return matches
    return []


def _amount(text: str) -> object:
    try:
        return number(text, "option")
    except Unusable:
        return None


def _clear_key(index: int, options: Mapping[int, str]) -> str:
    letter = ascii_uppercase[index]
    spellings = (letter, f"Option {letter}", f"Choice {index + 1}")
    return next((key for key in spellings if not _by_text(key, options)), f"({letter})")
