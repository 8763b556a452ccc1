"""Spots a mistaken belief in a question. It would rather miss one than say no to a student who is right.

A card's pattern is a row of slots, such as `pvalue .. chance .. fair|null`. Each slot takes one of its words. Only
filler may come between two slots, unless `..` allows a few other words.
"""

import re
from collections import Counter
from functools import cache

from twosided.teaching.cards.catalogue import cards
from twosided.teaching.cards.search.wording import FILLER, WORDS, standard

_LONGEST = 45
"""In words. A longer text says too many things to be sure which its writer believes."""
_DOUBTS = frozenset(standard(WORDS["doubts"].split()))
_OPEN_QUESTIONS = frozenset(standard(WORDS["open_questions"].split()))
_CONDITIONS = frozenset(standard(WORDS["conditions"].split()))
_TAG = re.compile(f" (?:{'|'.join(' '.join(standard(tag.split())) for tag in WORDS['tags'].split(', '))})$")
# Before a search, filler is marked with `~` and conditions with `?`, so that no gap can pass over a condition.
_FILLER_GAP, _WIDE_GAP = r"(?:~\w+ ){0,4}?", r"(?:~?\w+ ){0,7}?"


def _compile(pattern: str) -> re.Pattern[str]:
    def slot(choices: str) -> str:
        return f"[?~]*({'|'.join(' '.join(standard([word])) for word in choices.split('|'))}) "

    return re.compile(" " + _WIDE_GAP.join(_FILLER_GAP.join(map(slot, run.split())) for run in pattern.split("..")))


@cache
def _patterns() -> list[tuple[str, str, re.Pattern[str]]]:
    return [
        (topic, key, _compile(pattern))
        for topic, card in cards().items()
        for key, belief in card.misconceptions.items()
        for pattern in belief.held
    ]


def beliefs_held(words: list[str]) -> dict[str, str]:
    """By topic, the key of a mistaken belief that these standard words put forward."""
    patterns, held = _patterns(), dict[str, str]()
    if len(words) > _LONGEST or _OPEN_QUESTIONS.intersection(words):
        return held
    words = _TAG.sub("", " ".join(words)).split()
    marked = " ".join(
        ["", *(("?" if word in _CONDITIONS else "") + ("~" if word in FILLER else "") + word for word in words), ""]
    )
    for topic, key, pattern in patterns:
        found = pattern.search(marked)
        if found and _DOUBTS.isdisjoint(Counter(words) - Counter(" ".join(found.groups()).split())):
            held.setdefault(topic, key)
    return held
