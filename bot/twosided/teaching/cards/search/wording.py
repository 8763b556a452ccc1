"""Turns what a student typed into standard words: notation spelt out, typos mended, slang and synonyms merged."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA
from snowballstemmer import stemmer

from twosided.core.content import read_tables

WORDS = read_tables(__package__)["words"]
_NOTATION = [(re.compile(pattern), f" {words} ") for pattern, words in WORDS["notation"]]
_TOKEN = re.compile(r"[a-z]+|\d+(?:[.,]\d+)*|\.\d+")
_LONGEST_PHRASE = 4
_stem = lru_cache(maxsize=8192)(stemmer("english").stemWord)


def spelt_out(text: str) -> list[str]:
    """Lower-case words. Each number is `number`, unless it is notation such as 0.05."""
    text = re.sub("['’`\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).casefold())
    text = " ".join(text.split())
    for pattern, words in _NOTATION:
        text = pattern.sub(words, text)
    return [token if token.isalpha() else "number" for token in _TOKEN.findall(text)]


def _stems(words: Iterable[str]) -> tuple[str, ...]:
    return tuple(word if word in WORDS["unstemmed"] else _stem(word) for word in words)


_MEANINGS = {
    _stems(saying.split()): _stems(meaning.split())
    for meaning, sayings in WORDS["same"].items()
    for saying in sayings.split(", ")
}


def standard(words: Iterable[str]) -> list[str]:
    """Stems, with each of several ways to say a thing replaced by one. The longest phrase wins."""
    stems, at = _stems(words), 0
    merged: list[str] = []
    while at < len(stems):
        phrases = (stems[at : at + length] for length in range(_LONGEST_PHRASE, 1, -1))
        phrase = next((phrase for phrase in phrases if phrase in _MEANINGS), stems[at : at + 1])
        merged += _MEANINGS.get(phrase, phrase)
        at += len(phrase)
    return merged


FILLER = frozenset(_stems(WORDS["filler"].split()))


def terms_of(words: Iterable[str]) -> list[str]:
    """The words that carry meaning."""
    return [word for word in words if word not in FILLER]


class Speller:
    """Mends a word that is a slip or two away from a known one."""

    def __init__(self, known: Iterable[str]) -> None:
        words = list(dict.fromkeys(known))
        self._stems = set(map(_stem, words))
        # People seldom miss the first letter, and trusting it keeps `tower` from becoming `power`.
        self._by_initial: dict[str, list[str]] = {}
        for word in words:
            self._by_initial.setdefault(word[0], []).append(word)

    def knows(self, word: str) -> bool:
        return _stem(word) in self._stems

    def mend(self, word: str) -> str:
        if len(word) < 4 or self.knows(word):
            return word
        slips = 2 if len(word) >= 8 else 1
        found = process.extractOne(word, self._by_initial.get(word[0], []), scorer=OSA.distance, score_cutoff=slips)
        if found is None:
            return word
        # Changing a letter of a short word usually makes another real word.
        is_changed = len(word) <= 5 and len(found[0]) <= len(word) and set(found[0]) != set(word)
        return word if is_changed else found[0]
