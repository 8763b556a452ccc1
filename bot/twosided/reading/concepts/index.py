"""Ranks the cards with BM25: by each card's whole wording, by its nearest sample questions, and by its names."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from twosided.content.concepts import cards
from twosided.reading.concepts.wording import FILLER, WORDS, Speller, spelt_out, standard

_ENDS = 400
"""Of a longer text only this many characters at each end are read, since that is where people put the question."""
_NEAREST = 3
_PAIR_WEIGHT, _SAMPLE_WEIGHT, _NAME_WEIGHT = 0.5, 1.0, 2.5
_NARROW_WEIGHT = 0.7


def _standard(text: str) -> list[str]:
    return standard(spelt_out(text))


_JARGON, _SUBJECT, _ELSEWHERE = (frozenset(_standard(WORDS[kind])) for kind in ("jargon", "subject", "elsewhere"))


def _terms(words: Iterable[str]) -> list[str]:
    return [word for word in words if word not in FILLER]


def _pairs(terms: Sequence[str]) -> list[str]:
    return [" ".join(sorted(pair)) for pair in pairwise(terms)]


@dataclass(frozen=True)
class Question:
    words: list[str]
    terms: list[str]
    """The words that carry meaning."""


class _Search:
    """BM25 over words and pairs of neighbouring words. A document is some lines of terms."""

    def __init__(self, documents: Iterable[Sequence[list[str]]], k1: float, b: float) -> None:
        import bm25s  # brings in scipy.sparse, which takes a tenth of a second

        self._bm25 = bm25s.BM25(k1=k1, b=b)
        corpus = [[term for line in lines for term in (*line, *_pairs(line))] for lines in documents]
        self._bm25.index(corpus, show_progress=False)

    def scores(self, terms: Sequence[str]) -> NDArray[np.float64]:
        singles, pairs = (
            self._bm25.get_scores_from_ids(self._bm25.get_tokens_ids(list(dict.fromkeys(part))))
            for part in (terms, _pairs(terms))
        )
        return np.asarray(singles + _PAIR_WEIGHT * pairs, dtype=float)


class Index:
    def __init__(self, deck: Mapping[str, Mapping[str, Any]]) -> None:
        self._topics = list(deck)
        typed = [
            [spelt_out(line) for line in (*card["names"].split(", "), *card["questions"].splitlines())]
            for card in deck.values()
        ]
        keywords = [[spelt_out(words) for words in card["keywords"].split(", ")] for card in deck.values()]
        samples = [[_terms(standard(line)) for line in lines] for lines in typed]
        wholes = [
            [*lines, *(_terms(standard(words)) for words in extra)]
            for lines, extra in zip(samples, keywords, strict=True)
        ]
        self._wholes = _Search(wholes, k1=3, b=0.5)
        self._samples = _Search(([line] for line in chain(*samples)), k1=1.2, b=0.6)
        self._starts = np.cumsum([len(lines) for lines in samples])[:-1]
        self._names = {
            f" {' '.join(_standard(name))} ": place
            for place, card in enumerate(deck.values())
            for name in card["names"].split(", ")
        }
        self._unnamed_weights = np.array([_NARROW_WEIGHT if card.get("narrow") else 1 for card in deck.values()])
        self._known = set(chain(*chain(*wholes))) | _JARGON | _SUBJECT
        listed = [WORDS[kind] for kind in ("filler", "jargon", "subject", "elsewhere")]
        listed += [*WORDS["same"], *WORDS["same"].values()]
        counts = Counter(chain(*chain(*typed, *keywords), *map(spelt_out, listed)))
        self._speller = Speller(word for word, _ in counts.most_common())

    def read(self, text: str) -> Question:
        if len(text) > 2 * _ENDS:
            text = f"{text[:_ENDS]} {text[-_ENDS:]}"
        words = standard(map(self._speller.mend, spelt_out(text)))
        return Question(words, _terms(words))

    def is_on_topic(self, question: Question) -> bool:
        """Jargon settles it. Words that daily life shares, such as `power`, count only among other familiar ones."""
        terms = set(question.terms)
        if terms & _JARGON:
            return True
        for_it = len(terms & _SUBJECT) + 2 * bool(self._named(question))
        against = len(terms - self._known) + 2 * len(terms & _ELSEWHERE)
        return for_it > against

    def rank(self, question: Question) -> list[tuple[str, float]]:
        by_card = np.split(self._samples.scores(question.terms), self._starts)
        nearest = np.array([np.sort(scores)[-_NEAREST:].sum() / _NEAREST for scores in by_card])
        scores = self._wholes.scores(question.terms) + _SAMPLE_WEIGHT * nearest
        is_named = np.isin(np.arange(scores.size), self._named(question))
        scores = np.where(is_named, scores + _NAME_WEIGHT, scores * self._unnamed_weights)
        return [(self._topics[place], float(scores[place])) for place in np.argsort(-scores, kind="stable")]

    def _named(self, question: Question) -> list[int]:
        """The cards that the question names. `marginal likelihood` does not also name `likelihood`."""
        text = f" {' '.join(question.words)} "
        found = [name for name in self._names if name in text]
        return [self._names[name] for name in found if not any(name in other for other in found if other != name)]


@cache
def index() -> Index:
    return Index(cards())
