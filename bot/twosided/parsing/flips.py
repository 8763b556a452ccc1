"""Flips as people type them: one by one, as counts, or as the name of an experiment."""

import re
import unicodedata
from dataclasses import replace
from fractions import Fraction

from twosided.core import limits
from twosided.core.coins import EXPERIMENTS, FROM_DIGITS, Flips
from twosided.core.errors import Ambiguous, Refusal
from twosided.core.markup import counted, point_at, quote
from twosided.parsing.numbers import COUNT, read_count, read_number, tidy

EXAMPLES = "Write flips like `HHTH`, `12/20` or `12 heads 8 tails`."
ONE_IS_HEADS = "1 is heads"

_BETWEEN = r"""\s,;.|/&+()\[\]{}<>"'`\-→"""
_NOT_A_LETTER = re.compile(rf"[^ht{_BETWEEN}]|\.(?=\.)", re.IGNORECASE)  # dots stand for flips that were left out
_NOT_A_DIGIT = re.compile(r"""[^01\s,;|/()\[\]{}"'`]""")
_WORDS = re.compile(r"(h)eads?|(t)ails?|\b(?:and|then)\b", re.IGNORECASE)
_FENCE = re.compile(r"```(?:(?![ht]+\n|heads?\n|tails?\n)[a-z]+\n)?", re.IGNORECASE)
_R_INDEX = re.compile(r"""\[\d+\] +(?=["01HT])""")
_NUMBERING = re.compile(r"(?<![\d.])(\d+)[.):]\s*(?=[ht])", re.IGNORECASE)

_COUNT_TOKEN = re.compile(
    r"\(\d+(?:\.\d+)? ?%\)$|(?:i|we) (?:got|had|saw)\b|(?:got|were|but)\b|"  # says nothing new
    rf"(?P<percent>\d+(?:\.\d+)? ?(?:%|percent))|(?P<N>{COUNT}|(?:no|zero)(?= [ht]))"
    r"|(?P<H>heads?|h|success(?:es)?|yes|[xk](?= ?=))(?![a-z])|(?P<T>tails?|t|failures?)(?![a-z])"
    r"|(?P<F>(?:coin )?(?:flips?|toss(?:es)?|throws?|trials?|spins?|tries|total|n))(?![a-z])"
    r"""|(?P<of>/|out of|outta|of|in|from)(?![a-z])|and\b|with\b|vs\b|[\s,;:=&+()\[\]{}"'`*|]|[.!?]+$|-(?!\d)"""
    r"|(?<=\w)-|\.(?= )",
    re.ASCII,
)
# What each number means, for each way of writing counts. N is a number and P a percentage; o is "of" or a slash.
_COUNT_SHAPES = {"NoN": "HF", "NoNF": "HF", "PoN": "HF", "PoNF": "HF"} | {
    shape.replace("S", side).replace("N", amount, 1): side + "F"
    for shape in ("NSoN", "NSoNF", "NoNS", "NoNFS", "SNoN", "SNoNF")
    for side in "HT"
    for amount in "NP"
}
_LONGEST_COUNTS = 200


def read_flips(text: str) -> Flips:
    typed = _FENCE.sub(lambda fence: " " * len(fence[0]), tidy(text)).strip(" \n*_")
    typed = _R_INDEX.sub(" ", typed) if _R_INDEX.match(typed) else typed
    if not typed:
        raise Refusal(f"There are no flips there. {EXAMPLES}")
    if found := _experiment(typed):
        return found
    typed = _without_numbering(typed)
    if not re.search(r"\d", typed):
        return sequence(read_order(typed))
    _ask_about_bare_numbers(typed)
    stray = _NOT_A_DIGIT.search(typed)
    if not stray and typed.count("/") != 1:
        return sequence(re.sub(r"[^01]", "", typed).translate(FROM_DIGITS), ONE_IS_HEADS)
    if stray and (len(typed) > _LONGEST_COUNTS or re.match(r"\W*([01][\s,;]*){4,}.[\s,;01]*\W*$", typed)):
        by_letters = re.match(r"\W*[ht]", typed, re.IGNORECASE)
        raise _stray(typed, _first_stray_letter(typed) or 0 if by_letters else stray.start())
    if re.match(r"\W*([ht][\s,;]*){3}", typed, re.IGNORECASE):
        raise _stray(typed, _first_stray_letter(typed) or 0)
    return _read_counts(typed)


def read_order(text: str, examples: str = EXAMPLES) -> str:
    """Letters or words for flips, as a string of H and T."""
    if (position := _first_stray_letter(text)) is not None:
        raise _stray(text, position, examples)
    return re.sub(r"[^HT]", "", _WORDS.sub(r"\1\2", text).upper())


def sequence(order: str, note: str = "") -> Flips:
    if len(order) > limits.SEQUENCE:
        raise Refusal(f"The limit is {limits.SEQUENCE:,} flips one by one. For more, give counts like `12/20`.")
    if not order:
        raise Refusal(f"There are no flips there. {EXAMPLES}")
    return Flips.in_order(order, note)


def from_counts(heads: int | None = None, tails: int | None = None, total: int | None = None) -> Flips:
    """Flips from any two of the counts, or from all three if they add up."""
    if heads is not None and tails is not None:
        if total not in (None, heads + tails):
            given = f"{counted(heads, 'head')} and {counted(tails, 'tail')}"
            raise Refusal(f"{given} make {counted(heads + tails, 'flip')}, not {total:,}. Which count is wrong?")
        total = heads + tails
    side, count = ("head", heads) if heads is not None else ("tail", tails)
    if total is None or count is None:
        raise Refusal(f"I need two of the heads, the tails and the total. {EXAMPLES}")
    if total > limits.FLIPS:
        raise Refusal(f"That is {total:,} flips, and the limit is {limits.FLIPS:,}.")
    if count < 0 or total < count:
        raise Refusal(f"There can't be {counted(count, side)} in {counted(total, 'flip')}. {EXAMPLES}")
    if total == 0:
        raise Refusal(f"That is no flips at all, and I need at least one. {EXAMPLES}")
    return Flips(count, total - count) if side == "head" else Flips(total - count, count)


def _experiment(text: str) -> Flips | None:
    def folded(name: str) -> str:
        return re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFD", name[:80].lower())).removeprefix("the")

    for key, experiment in EXPERIMENTS.items():
        if folded(text) in (key, f"{key}etal", folded(experiment.title)):
            return Flips(experiment.heads, experiment.flips - experiment.heads, experiment=key)
    return None


def _without_numbering(text: str) -> str:
    """`1. H 2. T 3. H` is a list, but only if the numbers count up from 1."""
    numbers = _NUMBERING.findall(text)
    is_list = len(numbers) > 1 and all(number == str(place) for place, number in enumerate(numbers, 1))
    return _NUMBERING.sub(" ", text) if is_list else text


def _first_stray_letter(text: str) -> int | None:
    found = _NOT_A_LETTER.search(_WORDS.sub(lambda word: " " * len(word[0]), text))
    return found.start() if found else None


def _stray(text: str, position: int, examples: str = EXAMPLES) -> Refusal:
    if text[position] == "-" and text[position + 1 :][:1].isdigit():
        return Refusal(f"A count can't be negative.\n{point_at(text, position)}\n{examples}")
    start = position - len(re.findall(r"[a-z]*$", text[max(0, position - 12) : position])[0])
    word = re.match(r"[a-z]{2,12}\b", text[start : start + 13]) if text[position].islower() else None
    culprit = word[0] if word and sum(map(word[0].count, "ht")) < 0.6 * len(word[0]) else text[position]
    return Refusal(f"I can't read {quote(culprit)} here as flips:\n{point_at(text, position)}\n{examples}")


def _both_readings(first: int, second: int) -> dict[str, str]:
    readings = (
        {f"{counted(first, 'head')} in {counted(second, 'flip')}": f"{first}/{second}"} if first <= second else {}
    )
    return readings | {f"{counted(first, 'head')}, {counted(second, 'tail')}": f"{first} heads {second} tails"}


def _ask_about_bare_numbers(text: str) -> None:
    """One or two numbers with nothing to say what they count."""
    text = text.replace(",", "") if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})*,000", text) else text
    found = re.fullmatch(r"""[\s(\[{"'`]*(\d{1,10})(?:\s*(?:[\s,;:-]|to|and|vs)\s*(\d{1,10}))?[\s)\]}"'`]*""", text)
    if not found:
        return
    numbers = [number for number in found.groups() if number]
    digits = "".join(numbers)
    as_flips = {}
    if not digits.strip("01"):
        could_be_counts = len(digits) > len(numbers) and not re.search(r"(?<!\d)0\d", text)
        count_like = r"11|10{1,9}" if len(numbers) == 1 else r"\d{1,7}"
        if not could_be_counts or not all(re.fullmatch(count_like, number) for number in numbers):
            return
        order = digits.translate(FROM_DIGITS)
        as_flips = {f"The flips {order}": order}
    if len(numbers) == 1:
        raise Ambiguous(f"{quote(digits)} is one number, and I need the heads and the total. {EXAMPLES}", as_flips)
    readings = _both_readings(*map(int, numbers)) | as_flips
    choices = " or ".join(f"`{reading}`" for reading in readings.values())
    raise Ambiguous(f"What do the numbers in {quote(text)} count? Do you mean {choices}?", readings)


def _read_counts(text: str) -> Flips:
    lowered = "".join(char.lower() if char.isascii() else char for char in text)
    shape, amounts, position = "", [], 0
    while position < len(lowered):
        token = _COUNT_TOKEN.match(lowered, position)
        if not token:
            raise _stray(text, position)
        shape += {"percent": "P", "of": "o", None: ""}.get(token.lastgroup, token.lastgroup or "")
        if token.lastgroup in ("N", "percent"):
            amounts.append("0" if token[0].isalpha() else token[0])
        position = token.end()
    roles = _COUNT_SHAPES.get(shape) or _labelled_roles(shape)
    if not roles or len(set(roles)) < len(roles):
        raise Refusal(f"I can't tell what each number in {quote(text)} counts. {EXAMPLES}")
    counts = {role: read_count(amount) for role, amount in zip(roles, amounts, strict=True) if amount[-1] not in "%t"}
    note = ""
    if shape.count("P"):
        counts[roles[0]], note = _share_of(amounts[0], counts["F"])
    if shape == "NoN" and counts["H"] > counts["F"] > 0:
        problem = f"There can't be {counted(counts['H'], 'head')} in {counted(counts['F'], 'flip')}."
        readings = _both_readings(counts["H"], counts["F"])
        raise Ambiguous(f"{problem} If those are heads and tails, write `{next(iter(readings.values()))}`.", readings)
    return replace(from_counts(counts.get("H"), counts.get("T"), counts.get("F")), note=note)


def _labelled_roles(shape: str) -> str:
    """`12 heads 8 tails` or `heads: 12, flips: 20`: every number has a label, all on the same side."""
    shape = re.sub(r"oNF?$", "NF", shape) if shape.startswith("N") else shape
    plain = shape.replace("o", "") if re.fullmatch(r"o?(N[HTF]o?)+|([HTF]No?)+", shape) else ""
    return plain.replace("N", "")


def _share_of(percent: str, total: int) -> tuple[int, str]:
    """The count that a poll would report as this percentage, and a note if it had to be rounded."""
    exact = read_number(percent) * total
    count, places = int(exact + Fraction(1, 2)), len(re.sub(r"^\d+\.?|\D", "", percent))
    if abs(count - exact) > Fraction(total, 200 * 10**places):
        raise Refusal(f"No whole number of flips is {quote(percent)} of {total:,}. Give the count, like `12/20`.")
    return count, "" if count == exact else f"{percent} of {total:,}, rounded to {count:,}"
