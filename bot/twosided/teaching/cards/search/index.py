"""Ranks the cards: with BM25 on each card's whole wording and on its sample questions, then by its names and cues."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from twosided.teaching.cards.catalogue import Card, cards
from twosided.teaching.cards.search import cues
from twosided.teaching.cards.search.names import Names
from twosided.teaching.cards.search.wording import WORDS, Speller, spelt_out, standard, terms_of

Scores = NDArray[np.float64]

_ENDS = 400
"""Of a longer text only this many characters at each end are read, since that is where people put the question."""
_NEAREST = 3
_PAIR_WEIGHT = 0.35
_SAMPLE_WEIGHT = 0.7
_NAME_WEIGHT = 4.0
_CUE_WEIGHT = 2.0
_NARROW_WEIGHT = 0.4
_KEYWORD_REPEATS = 2
_GOOD_SCORE = 5
_JARGON_WEIGHT = 5
_LISTS = ("filler", "jargon", "subject", "elsewhere", "common")


_JARGON, _SUBJECT, _ELSEWHERE = (
    frozenset(standard(WORDS[kind].split())) for kind in ("jargon", "subject", "elsewhere")
)


def _pairs(terms: Sequence[str]) -> list[str]:
    return [" ".join(sorted(pair)) for pair in pairwise(terms)]


@dataclass(frozen=True)
class Ranking:
    words: list[str]
    """The question, in standard wording."""
    topics: list[tuple[str, float]]
    """With their scores, best first."""
    is_named: bool
    """Whether the question names the best of them."""
    for_it: float
    """How much of the question says that it is about this subject."""
    against: float


class _Search:
    """BM25 over words and pairs of neighbouring words. A document is some lines of terms."""

    def __init__(self, documents: Iterable[Sequence[list[str]]], k1: float, b: float) -> None:
        import bm25s  # brings in scipy.sparse, which takes a tenth of a second

        self._bm25 = bm25s.BM25(k1=k1, b=b)
        corpus = [[term for line in lines for term in (*line, *_pairs(line))] for lines in documents]
        self._bm25.index(corpus, show_progress=False)

    def scores(self, terms: Sequence[str]) -> Scores:
        singles, pairs = (
            self._bm25.get_scores_from_ids(self._bm25.get_tokens_ids(list(dict.fromkeys(part))))
            for part in (terms, _pairs(terms))
        )
        return np.asarray(singles + _PAIR_WEIGHT * pairs, dtype=float)


class Index:
    def __init__(self, deck: Mapping[str, Card]) -> None:
        self._topics = list(deck)
        names = [[spelt_out(name) for name in card.names.split(", ")] for card in deck.values()]
        keywords = [[spelt_out(words) for words in card.keywords.split(", ")] for card in deck.values()]
        asked = [[spelt_out(line) for line in card.questions.splitlines()] for card in deck.values()]
        samples = [[terms_of(standard(line)) for line in chain(*lines)] for lines in zip(names, asked, strict=True)]
        cue_words = [spelt_out(card.cues) for card in deck.values()]
        wholes = [
            lines
            + [terms_of(standard(words)) for words in [*extra, *([word] for word in sorted(set(cued)))]]
            * _KEYWORD_REPEATS
            for lines, extra, cued in zip(samples, keywords, cue_words, strict=True)
        ]
        self._wholes = _Search(wholes, k1=3, b=0.5)
        self._samples = _Search(([line] for line in chain(*samples)), k1=1.2, b=0.6)
        self._starts = np.cumsum([len(lines) for lines in samples])[:-1]
        self._names = Names(deck, asked)
        self._cues = [[cues.read_cue(line) for line in card.cues.splitlines()] for card in deck.values()]
        self._is_narrow = np.array([card.narrow for card in deck.values()])

        lists = [*(WORDS[kind] for kind in _LISTS), *WORDS["same"], *WORDS["same"].values(), *WORDS["groups"].values()]
        counts = Counter(chain(*chain(*names, *keywords, *asked), *cue_words, *map(spelt_out, lists)))
        self._speller = Speller(word for word, _ in counts.most_common())

    def rank(self, text: str) -> Ranking:
        if len(text) > 2 * _ENDS:
            text = f"{text[:_ENDS]} {text[-_ENDS:]}"
        typed = [self._speller.mend(word) for word in spelt_out(text)]
        words = standard(typed)
        terms, said = terms_of(words), cues.phrases(words)
        cued = np.array([cues.strength(each, said) for each in self._cues])
        names = self._names.within(words)
        named = self._names.weights(words, names)
        scores = self._wholes.scores(terms) + _SAMPLE_WEIGHT * self._nearest(terms) + _CUE_WEIGHT * cued
        gives_way = self._is_narrow & (named <= 1) & ((named == 0) | named[~self._is_narrow].any())
        scores = (scores + _NAME_WEIGHT * named) * np.where(gives_way, _NARROW_WEIGHT, 1)
        order = np.argsort(-scores, kind="stable")
        best = order[0]

        for_it = len(said & _SUBJECT) + _JARGON_WEIGHT * len(said & _JARGON) + cued[best]
        # Daily life shares one-word names such as `power`, so those count for no more than other subject words.
        for_it += sum(2 if " " in name else name not in _SUBJECT for name in names)
        against = sum(not self._speller.knows(word) for word in set(typed)) + 2 * len(said & _ELSEWHERE)
        for_it += scores[best] >= _GOOD_SCORE and (for_it > 1 or not against)
        topics = [(self._topics[place], float(scores[place])) for place in order]
        return Ranking(words, topics, bool(named[best]), for_it, against)

    def _nearest(self, terms: list[str]) -> Scores:
        """For each card, the mean score of its few samples that are most like the question."""
        by_card = np.split(self._samples.scores(terms), self._starts)
        return np.array([np.sort(scores)[-_NEAREST:].sum() / _NEAREST for scores in by_card])


@cache
def index() -> Index:
    return Index({topic: card for topic, card in cards().items() if card.names})
