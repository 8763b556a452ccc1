"""How many sequences of flips fit an event, by their number of heads. Exact, in whole numbers."""

import math
from collections import Counter, deque
from functools import lru_cache

from twosided.core.coins import CountEvent, Event, PatternEvent, RunEvent, SequenceEvent

Polynomial = list[tuple[int, int, int]]
"""Terms of a generating function: (heads, tails, coefficient)."""


@lru_cache(maxsize=8)
def all_sequences(flips: int) -> tuple[int, ...]:
    """A row of Pascal's triangle."""
    row = [1]
    for heads in range(flips):
        row.append(row[-1] * (flips - heads) // (heads + 1))
    return tuple(row)


@lru_cache(maxsize=32)
def sequences_fitting(event: Event) -> tuple[int, ...]:
    everything = all_sequences(event.flips)
    match event:
        case SequenceEvent(order):
            wanted = order.count("H")
            return tuple(int(heads == wanted) for heads in range(event.flips + 1))
        case CountEvent():
            low, high = event.heads_range
            return tuple(ways * (low <= heads <= high) for heads, ways in enumerate(everything))
        case RunEvent(length, _, "alike"):
            top = [(0, 0, 1), (length, 0, -1), (0, length, -1), (length, length, 1)]
            bottom = [(0, 0, 1), (1, 0, -1), (0, 1, -1), (1, length, 1), (length, 1, 1), (length, length, -1)]
        case RunEvent(length, _, "tails"):
            return sequences_fitting(RunEvent(length, event.flips, "heads"))[::-1]
        case RunEvent(length):
            top, bottom = [(0, 0, 1), (length, 0, -1)], [(0, 0, 1), (1, 0, -1), (0, 1, -1), (length, 1, 1)]
        case PatternEvent(pattern) if len(set(pattern)) == 1:
            return sequences_fitting(RunEvent(len(pattern), event.flips, "heads" if "H" in pattern else "tails"))
        case PatternEvent(pattern):
            top, bottom = _avoiding(pattern)
    return tuple(ways - avoiding for ways, avoiding in zip(everything, _expand(top, bottom, event.flips), strict=True))


def _avoiding(pattern: str) -> tuple[Polynomial, Polynomial]:
    """Guibas and Odlyzko's generating function for sequences without the pattern, from how it overlaps itself."""
    overhangs = [pattern[size:] for size in range(1, len(pattern) + 1) if pattern.endswith(pattern[:size])]
    top = [(overhang.count("H"), overhang.count("T"), 1) for overhang in overhangs]
    one_more = [term for heads, tails, _ in top for term in ((heads + 1, tails, -1), (heads, tails + 1, -1))]
    return top, [*top, *one_more, (pattern.count("H"), pattern.count("T"), 1)]


def _expand(top: Polynomial, bottom: Polynomial, flips: int) -> list[int]:
    """The terms of top ÷ bottom that have this many flips.

    A whole row of counts is packed into one integer, `width` bytes to each, so a step is a few big additions.
    """
    width = math.ceil((flips + 1) / 8)
    merged = Counter[tuple[int, int]]()
    for heads, tails, coefficient in bottom:
        merged[heads + tails, 8 * width * heads] += coefficient
    steps = [(back, shift, coefficient) for (back, shift), coefficient in merged.items() if back and coefficient]
    rows = deque[int](maxlen=max((back for back, _, _ in steps), default=1))
    for length in range(flips + 1):
        row = sum(coefficient << 8 * width * heads for heads, tails, coefficient in top if heads + tails == length)
        for back, shift, coefficient in steps:
            if back <= length:
                term = rows[-back] << shift if shift else rows[-back]
                row = row + term if coefficient == -1 else row - (term if coefficient == 1 else coefficient * term)
        rows.append(row)
    packed = rows[-1].to_bytes(width * (flips + 1), "little")
    return [int.from_bytes(packed[start : start + width], "little") for start in range(0, len(packed), width)]
