"""Finds the cards that a question names outright."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from twosided.teaching.cards.catalogue import Card
from twosided.teaching.cards.search.cues import phrases
from twosided.teaching.cards.search.wording import spelt_out, standard, terms_of

_DEFINING = frozenset(standard(["define", "definition"]))


class Names:
    def __init__(self, deck: Mapping[str, Card], samples: Sequence[Sequence[list[str]]]) -> None:
        """`samples` has each card's sample questions, spelt out."""
        self._size = len(deck)
        self._places: dict[str, int] = {}
        self._titles: dict[str, int] = {}
        askers: dict[frozenset[str], set[int]] = {}
        said = []
        for place, ((topic, card), lines) in enumerate(zip(deck.items(), samples, strict=True)):
            self._titles |= {" ".join(standard(spelt_out(title))): place for title in (topic, card.title)}
            names = [standard(spelt_out(name)) for name in card.names.split(", ")]
            self._places |= {" ".join(name): place for name in names}
            for words in [*names, *map(standard, lines)]:
                askers.setdefault(frozenset(terms_of(words)), set()).add(place)
                said.append((place, phrases(words)))
        self._asked = {terms: min(places) for terms, places in askers.items() if terms and len(places) == 1}
        # `p-value` turns up in questions for many cards, so it says less than `Bonferroni` does.
        self._trust = {}
        for name, home in self._places.items():
            users = [place for place, each in said if name in each]
            self._trust[name] = (users.count(home) + 1) / (len(users) + 1)

    def within(self, words: list[str]) -> list[str]:
        """The names in a question. `marginal likelihood` does not also name `likelihood`."""
        text = f" {' '.join(words)} "
        found = [name for name in self._places if f" {name} " in text]
        return [name for name in found if not any(f" {name} " in f" {other} " for other in found if other != name)]

    def weights(self, words: list[str], names: list[str]) -> NDArray[np.float64]:
        """For each card, up to 1 if it is named, and more if the whole question is one of its own."""
        weights, terms = np.zeros(self._size), frozenset(terms_of(words))
        wants_definition = not _DEFINING.isdisjoint(words)
        for name in sorted(names, key=self._trust.__getitem__):
            is_all = terms - {"mean"} == set(terms_of(name.split())) or (len(names) == 1 and wants_definition)
            weights[self._places[name]] = 1.5 if is_all else self._trust[name]
        if terms in self._asked and len(terms) > 1:
            weights[self._asked[terms]] = 1.5
        if (text := " ".join(words)) in self._titles:
            weights[self._titles[text]] = 3
        return weights
