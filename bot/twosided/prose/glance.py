"""A first reply is read at a glance: few words before the plot, and few after. The rest waits behind Explain."""

from collections.abc import Sequence
from typing import Any

from twosided.core.answer import Answer

MOST_BEFORE_PLOT, MOST_WORDS = 60, 110

Paragraph = Sequence[str]
"""What has to be said, then sentences that are added in order for as long as there is room."""


def length(*texts: str) -> int:
    return sum(len(text.replace("```", " ").replace("-# ", " ").split()) for text in texts)


def glance(headline: str, reading: str, before: Sequence[Paragraph], after: Sequence[Paragraph], **rest: Any) -> Answer:
    """`rest` is the rest of the answer."""
    room = MOST_WORDS - length(headline, reading)
    opening = _fitted(before, min(MOST_BEFORE_PLOT - length(headline, reading), room - _needed(after)))
    return Answer(
        headline, reading, _with_small_print(opening), closing=_fitted(after, room - length(*opening)), **rest
    )


def small_print(*notes: str, if_room: str = "") -> Paragraph:
    if any(notes):
        return [f"-# {' '.join(filter(None, notes))}", if_room]
    return ["", if_room and f"-# {if_room}"]


def _with_small_print(paragraphs: Sequence[str]) -> list[str]:
    """Small print goes right under the line that it belongs to."""
    return "\n\n".join(paragraphs).replace("\n\n-# ", "\n-# ").split("\n\n")


def _needed(paragraphs: Sequence[Paragraph]) -> int:
    return length(*(paragraph[0] for paragraph in paragraphs))


def _fitted(paragraphs: Sequence[Paragraph], room: int) -> list[str]:
    room -= _needed(paragraphs)
    fitted = []
    for needed, *extras in paragraphs:
        kept = [needed]
        for extra in extras:
            if length(extra) > room:
                break
            kept.append(extra)
            room -= length(extra)
        fitted.append(" ".join(filter(None, kept)))
    return [*filter(None, fitted)]
