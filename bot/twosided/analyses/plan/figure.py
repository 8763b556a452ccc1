"""Each school's chance of spotting the difference, against the size of the sample."""

import numpy as np

from twosided.analyses.plan.text import Plans
from twosided.core.figure import Axis, Curve, Figure, Guide, Label, Mark, Panel, Points, Tone
from twosided.prose.numbers import stated_percent
from twosided.prose.words import Words
from twosided.stats.planning import CONVINCING

_MOST_POINTS = 120


def figure(plans: Plans, words: Words) -> Figure:
    test, factor, power = plans.test, plans.factor, plans.request.power
    most = round(max(test.steady, factor.steady) * 1.3) + 2
    flips = np.union1d(np.round(np.linspace(1, most, _MOST_POINTS)), [test.steady, factor.steady])
    marks: list[Mark] = [Guide(Tone.INK, y=float(power))]
    for name, needed, tone in (("test", test, Tone.FREQUENTIST), ("Bayesian", factor, Tone.BAYESIAN)):
        marks += [
            Curve(flips, needed.rule.chance(flips, plans.bias), tone, pixels=5),
            Points(needed.steady, needed.chance, tone, 14),
            Label(f"{name}: {needed.steady:,}", needed.steady, needed.chance, tone),
        ]
    x, y = Axis(0, most, words.flips, "count"), Axis(0, 1.06, style="percent")
    alt = (
        f"The chance of detecting a {words.chance} of {words.stated(plans.bias)} climbs as the sample grows. "
        "It stays at "
        f"{stated_percent(power)} or above from {words.count(test.steady, 'flips')} for the test, and from "
        f"{factor.steady:,} for a Bayes factor of {CONVINCING}."
    )
    return Figure([Panel("The chance of spotting the difference", Tone.INK, x, y, marks)], alt)
