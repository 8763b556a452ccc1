"""Plugging in against averaging, with money on it."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, cached_property

import numpy as np

from twosided.analyses.predict.figure import figure
from twosided.analyses.predict.request import PredictRequest
from twosided.core.coins import HALDANE, HALF, JEFFREYS, Flips
from twosided.core.figure import Area, Axis, Curve, Figure, Guide, Label, Mark, Panel, Points, Tone
from twosided.core.request import Request
from twosided.prose.numbers import bias, percent, short_fraction
from twosided.prose.words import for_a_phone
from twosided.stats.betting import BREAK_EVEN, TWO_HEADS, nearest_split, split_with, unbiased
from twosided.stats.chance import EVENS, Chance
from twosided.stats.prediction import Prediction, chance_at
from twosided.teaching.lessons.study import Study, rows

_MAPPED_TAILS, _MAPPED_HEADS = 10, 26
_LOADED = Fraction(4, 5)
_SIDES = {1: "for", -1: "against", 0: "toss-up"}


@cache
def _mapped_bets() -> dict[Flips, tuple[int, int]]:
    grid = (Flips(heads, tails) for heads in range(_MAPPED_HEADS + 1) for tails in range(_MAPPED_TAILS + 1))
    return {flips: Prediction(flips, TWO_HEADS).bets for flips in grid if flips.total}


class Lesson(Study):
    def follow_up(self) -> Request:
        return PredictRequest(self.data.counts, TWO_HEADS, JEFFREYS)

    @cached_property
    def flat(self) -> Prediction:
        return Prediction(self.data, TWO_HEADS)

    @cached_property
    def recipes(self) -> list[tuple[str, Chance, Tone]]:
        haldane = Prediction(self.data, TWO_HEADS, HALDANE).predictive if self.least else None
        recipes = [
            ("Plug-in", self.flat.plugin, Tone.FREQUENTIST),
            ("Unbiased", unbiased(self.data), Tone.FREQUENTIST),
            ("Flat", self.flat.predictive, Tone.BAYESIAN),
            ("Jeffreys", Prediction(self.data, TWO_HEADS, JEFFREYS).predictive, Tone.BAYESIAN),
            ("Haldane", haldane, Tone.BAYESIAN),
        ]
        return [(name, chance, tone) for name, chance, tone in recipes if chance]

    def _differ(self, *schools: Tone) -> bool:
        return len({chance.compare(EVENS) for _, chance, tone in self.recipes if tone in schools}) > 1

    @property
    def bayesians_differ(self) -> bool:
        return self._differ(Tone.BAYESIAN)

    @property
    def frequentists_differ(self) -> bool:
        return self._differ(Tone.FREQUENTIST)

    @property
    def recipes_differ(self) -> bool:
        return self._differ(Tone.BAYESIAN, Tone.FREQUENTIST)

    @property
    def table(self) -> Sequence[Sequence[str]]:
        lines = [("Recipe", "Chance", "Bet", "Exactly")]
        for name, chance, _ in self.recipes:
            lines.append((name, percent(chance), _SIDES[chance.compare(EVENS)], short_fraction(chance)))
        return for_a_phone(lines) if short_fraction(self.flat.predictive) else [line[:-1] for line in lines]

    @cached_property
    def first_splits(self) -> dict[int, Flips | None]:
        return {tails: split_with(tails) for tails in range(1, 7)}

    @cached_property
    def split(self) -> Flips:
        return nearest_split(self.data)

    @cached_property
    def bayesian_wins(self) -> dict[str, Chance]:
        """Betting against, among the coins from each source that gave the split's flips."""
        two_heads = {
            "Any bias, equally": Prediction(self.split, TWO_HEADS).predictive,
            "Jeffreys' U shape": Prediction(self.split, TWO_HEADS, JEFFREYS).predictive,
            "All fair": chance_at(TWO_HEADS, HALF),
            f"All of bias {float(_LOADED)}": chance_at(TWO_HEADS, _LOADED),
        }
        return {source: chance.complement for source, chance in two_heads.items()}

    @property
    def flat_wins(self) -> Chance:
        return next(iter(self.bayesian_wins.values()))

    @property
    def sources(self) -> list[tuple[str, str]]:
        return [("Coins", "Bayesian wins"), *((name, percent(wins)) for name, wins in self.bayesian_wins.items())]

    def averaging(self) -> Figure:
        return figure(self.flat, self.words)

    def all_recipes(self) -> Figure:
        y, heights = rows([name for name, _, _ in self.recipes])
        values = [0.5, *(chance.value for _, chance, _ in self.recipes)]
        room = max(max(values) - min(values), 1e-6) * 0.3
        label = f"chance of two more {self.words.heads}"
        x = Axis(max(-0.02, min(values) - room), min(1.02, max(values) + room), label, "percent")
        marks: list[Mark] = [Guide(Tone.INK, x=0.5)]
        for height, (_, chance, tone) in zip(heights, self.recipes, strict=True):
            marks += [Points(chance.value, height, tone, 18), Label(percent(chance), chance.value, height, tone)]
        alt = " ".join(f"{name}: {percent(chance)}." for name, chance, _ in self.recipes)
        return Figure([Panel("Left of the line bets against; right bets for", Tone.INK, x, y, marks)], alt)

    def split_map(self) -> Figure:
        marks: list[Mark] = []
        kinds = {(1, 1): (Tone.GOOD, 8), (-1, -1): (Tone.NEUTRAL, 8), (1, -1): (Tone.ACCENT, 17)}
        for bets in set(_mapped_bets().values()):
            heads, tails = np.transpose([(at.heads, at.tails) for at, each in _mapped_bets().items() if each == bets])
            tone, radius = kinds.get(bets, (Tone.NEUTRAL, 8))
            marks.append(Points(heads, tails, tone, radius, hollow=bets not in kinds, pale=bets[0] == bets[1]))
        marks += [
            Label("both bet against", 6, 8.5, Tone.NEUTRAL),
            Label("both bet for", 21, 2.5, Tone.GOOD),
            Label("they split", 20, 8, Tone.ACCENT),
        ]
        here = Flips(self.data.heads, self.data.tails)
        if here in _mapped_bets():
            marks += [
                Points(here.heads, here.tails, Tone.INK, 9),
                Label("these data", here.heads, here.tails, Tone.INK),
            ]
        x, y = (
            Axis(-0.6, _MAPPED_HEADS + 0.6, self.words.heads, "count"),
            Axis(-0.5, _MAPPED_TAILS + 0.5, style="count"),
        )
        alt = "A map of every pair of counts. The bets split only along one thin line, with agreement on both sides."
        return Figure([Panel(f"Where the bets split (↑ {self.words.tails})", Tone.INK, x, y, marks)], alt)

    def winnings(self) -> Figure:
        marks: list[Mark] = []
        for low, high, tone, name in (
            (0, BREAK_EVEN, Tone.BAYESIAN, "Bayesian"),
            (BREAK_EVEN, 1, Tone.FREQUENTIST, "frequentist"),
        ):
            biases = np.linspace(low, high, 60)
            marks += [Area(biases, 1 - biases**2, tone, base=0.5), Curve(biases, 1 - biases**2, tone)]
            marks.append(Label(f"{name}\nahead", *((0.85, 0.62) if low else (0.25, 0.7)), tone, "center"))
        marks += [
            Guide(Tone.INK, y=0.5),
            Points(BREAK_EVEN, 0.5, Tone.INK, 14),
            Label(f"even at {bias(BREAK_EVEN)}", BREAK_EVEN - 0.02, 0.44, Tone.INK, "right"),
        ]
        x, y = Axis(0, 1, f"true {self.words.chance}"), Axis(0, 1.02, style="percent")
        alt = f"On a split bet the Bayesian wins more often than not if the bias is under {bias(BREAK_EVEN)}."
        return Figure([Panel("How often the Bayesian wins a split bet", Tone.INK, x, y, marks)], alt)
