"""Spots a mistaken belief in a question. It would rather miss one than say no to a student who is right.

A card's pattern is a row of slots, such as `pvalue .. chance .. fair|null`. Each slot takes one of its words. Only
filler may come between two slots, unless `..` allows a few other words.
"""

import re
from functools import cache

from twosided.content.concepts import cards
from twosided.reading.concepts.wording import FILLER, WORDS, standard

_LONGEST = 45
"""In words. A longer text says too many things to be sure which its writer believes."""
_DOUBTS = frozenset(standard(WORDS["doubts"].split()))
_OPEN_QUESTIONS = frozenset(standard(WORDS["open_questions"].split()))
_FILLER_GAP = f"(?:(?:{'|'.join(sorted(FILLER))}) )*?"
_WIDE_GAP = r"(?:\w+ ){0,6}?"


def _compile(pattern: str) -> re.Pattern[str]:
    def slot(choices: str) -> str:
        return f"((?:{'|'.join(' '.join(standard([word])) for word in choices.split('|'))}) )"

    return re.compile(r"\b" + _WIDE_GAP.join(_FILLER_GAP.join(map(slot, run.split())) for run in pattern.split("..")))


@cache
def _patterns(topic: str) -> list[tuple[str, re.Pattern[str]]]:
    beliefs = cards()[topic].get("misconceptions", {})
    return [(key, _compile(pattern)) for key, belief in beliefs.items() for pattern in belief["held"]]


def belief_held(topic: str, words: list[str]) -> str:
    """The key of the card's mistaken belief that these standard words put forward, or nothing."""
    if len(words) > _LONGEST or _OPEN_QUESTIONS.intersection(words):
        return ""
    text = " ".join(words) + " "
    for key, pattern in _patterns(topic):
        if found := pattern.search(text):
            others = list(words)
            for word in "".join(found.groups()).split():
                others.remove(word)
            if not _DOUBTS.intersection(others):
                return key
    return ""
