"""Everyone has a fair coin, and looks at the p-value after every flip."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from twosided.core.answer import Answer
from twosided.core.coins import HALF
from twosided.core.figure import Area, Axis, Curve, Figure, Label, Mark, Panel, Points, Segments, Tone
from twosided.core.links import Link
from twosided.core.markup import counted
from twosided.prose.numbers import p_equals, percent
from twosided.stats import peeking
from twosided.stats.chance import Chance
from twosided.stats.planning import evidence_rule, significance_rule
from twosided.stats.special import Counts, Flags, Floats
from twosided.teaching.labs.cohort import YOU, Cohort, Reveal, Row, Yours, pick_out
from twosided.teaching.labs.dealing import WAIT, Screen, State, Student, deal, shown
from twosided.teaching.labs.kinds import PEEK_FLIPS, THRESHOLD, Action
from twosided.teaching.requests import LessonRequest

_LOOKS = np.arange(1, PEEK_FLIPS + 1)
_STRICT, _LAX = 20, 3
_SIGNIFICANT_FROM = significance_rule().cutoff(_LOOKS)
_BURST = 10
_STEPS = {"flip": 1, "flip-some": _BURST, "flip-all": PEEK_FLIPS}
_ACTIONS = (
    Action("flip", "Flip"),
    Action("flip-some", f"Flip {_BURST}, stopping if p dips"),
    Action("flip-all", "Flip until p dips"),
)


class _Entry(NamedTuple):
    order: str
    """The coin's whole run, past where its student stopped."""
    flipped: int


def _coin(seed: int, student: Student, flipped: str = "") -> str:
    return flipped + deal(seed, student, PEEK_FLIPS, HALF)[len(flipped) :]


def _reaches(heads: Counts, cutoffs: Floats) -> Flags:
    """For each coin and flip, whether either side has come up that often."""
    return np.asarray(np.maximum(heads, _LOOKS - heads) >= cutoffs)


def _last_flip(significant: Flags) -> Counts:
    """Where each coin's game ends: at its first dip, or when the flips run out."""
    return np.where(significant.any(axis=1), significant.argmax(axis=1) + 1, PEEK_FLIPS)


def _p(value: float) -> str:
    return p_equals(Chance.of(round(float(value), 12)))


def turn(seed: int, student: int, state: State, action: str, typed: str) -> Screen:
    coin = _coin(seed, student, state.setdefault("flips", ""))
    heads = peeking.running_heads(coin)
    significant = _reaches(heads, _SIGNIFICANT_FROM)
    last = int(_last_flip(significant)[0])
    flips = min(len(state["flips"]) + _STEPS.get(action, 0), last)
    state["flips"] = order = coin[:flips]
    if not flips:
        return (
            f"**Your coin is fair. Get p under {THRESHOLD} anyway.**\nYou have up to {PEEK_FLIPS} flips. Whichever "
            f"button you press, p is checked after every flip, and you stop as soon as it dips under {THRESHOLD}."
        ), _ACTIONS
    p_values = peeking.fair_p_values(heads[0, :flips], _LOOKS[:flips])
    text = f"**{counted(order.count('H'), 'head')} in {counted(flips, 'flip')}: {_p(p_values[-1])}**\n{shown(order)}\n"
    if significant[0, flips - 1]:
        return f"{text}**You did it:** a significant result from a fair coin. Would you publish it?\n{WAIT}", ()
    if p_values.min() < 1 - 1e-9:
        text += f"Your lowest was {_p(p_values.min())}, at flip {p_values.round(12).argmin() + 1}. "
    if flips == last:
        return f"{text}**Out of flips**, and p never dipped under {THRESHOLD}.\n{WAIT}", ()
    return f"{text}{counted(PEEK_FLIPS - flips, 'flip')} left.", _ACTIONS


class _Coins:
    """Every coin played to the end. Leaving out those whose students gave up would inflate the rate of success."""

    def __init__(self, cohort: Cohort[_Entry]) -> None:
        self.cohort = cohort
        self.heads = peeking.running_heads(*(entry.order for entry in cohort.entries))
        self.significant = _reaches(self.heads, _SIGNIFICANT_FROM)
        self.dipped, self.last = np.asarray(self.significant.any(axis=1)), _last_flip(self.significant)
        self.flipped = np.minimum([entry.flipped for entry in cohort.entries], self.last)
        self.gave_up = self.flipped < self.last
        self.factor_passed = {bar: _reaches(self.heads, evidence_rule(bar).cutoff(_LOOKS)) for bar in (_STRICT, _LAX)}


def reveal(seed: int, states: Mapping[int, State]) -> Reveal:
    results = {
        student: _Entry(_coin(seed, student, state["flips"]), len(state["flips"])) for student, state in states.items()
    }
    cohort = Cohort(results, lambda name: _Entry(_coin(seed, name), PEEK_FLIPS))
    coins = _Coins(cohort)
    ever, once = float(peeking.p_value_curve(PEEK_FLIPS)[-1]), float(peeking.single_look_curve(PEEK_FLIPS)[-1])
    rows = [Row("p, peeking", coins.dipped, ever), Row("p, one look", coins.significant[:, -1], once)]
    for bar in (_STRICT, _LAX):
        exact = float(peeking.bayes_factor_curve(PEEK_FLIPS, bar)[-1])
        rows.append(Row(f"Factor > {bar}", np.asarray(coins.factor_passed[bar].any(axis=1)), exact))
    paragraphs = [
        cohort.scoreboard("False alarms", rows),
        f"**Frequentist.** The test keeps its promise for one planned look: at flip {PEEK_FLIPS}, {percent(once)} of "
        f"fair coins are significant. Every extra look is another chance, and {percent(ever)} dip at some point. A "
        "test that is planned for many looks uses a stricter threshold.",
        "**Bayesian.** The Bayes factor against fair (flat prior) means the same whenever you stop. However long you "
        f"peek, a fair coin has at most a 1 in {_STRICT} chance of taking it past {_STRICT}. That is no free pass: "
        f"a lax bar such as {_LAX} is passed often.",
    ]
    missed_out = int((coins.gave_up & coins.dipped).sum())
    if quitters := int(coins.gave_up.sum()):
        paragraphs.insert(
            0,
            f"**{counted(quitters, 'student')} stopped early.** Each coin's flips were fixed from the start, so the "
            f"table and plot play them on: {missed_out:,} would have got there.",
        )
    headline = f"{cohort.tally(coins.dipped & ~coins.gave_up)} got p under {THRESHOLD} with a fair coin"
    headline += f", and {missed_out:,} stopped too soon." if missed_out else "."
    alt = (
        f"Each coin's lead of heads over tails, and the share that has raised a false alarm by each flip. {headline} "
        f"In the long run {percent(ever)} do, against {percent(once)} with one look."
    )
    answer = Answer(
        headline,
        f"Two-sided tests, with every coin followed for {PEEK_FLIPS} flips. {cohort.attendance('grey')}",
        paragraphs,
        Figure([_paths_panel(coins), _rates_panel(coins)], alt),
        [Link("Lesson: peeking", LessonRequest("peeking"))],
    )
    return Reveal(answer, lambda student: _yours(coins, cohort.places[student]) if student in results else Yours())


def _yours(coins: _Coins, you: int) -> Yours:
    last = coins.last[you]
    if coins.gave_up[you]:
        fate = f"would have dipped at flip {last}" if coins.dipped[you] else "would not have dipped"
        text = f"stopped after {counted(coins.flipped[you], 'flip')}. Had you gone on, p {fate}."
    else:
        text = f"got p under {THRESHOLD} at flip {last}." if coins.dipped[you] else f"never got p under {THRESHOLD}."
    final = peeking.fair_p_values(coins.heads[you], _LOOKS)[-1]
    path = np.append(0, 2 * coins.heads[you] - _LOOKS)[: last + 1]
    return Yours(
        f"**You** {text} One planned look, at flip {PEEK_FLIPS}, gives your coin {_p(final)}.",
        [[Curve(np.arange(last + 1), path, YOU, pixels=5), *pick_out(last, path[-1])]],
    )


def _paths_panel(coins: _Coins) -> Panel:
    cohort = coins.cohort
    leads = np.pad(2 * coins.heads - _LOOKS, ((0, 0), (1, 0)))
    edge = 2 * _SIGNIFICANT_FROM - _LOOKS
    top = float(edge.max() + 8)
    ends = leads[np.arange(cohort.size), coins.last]
    marks: list[Mark] = [Area(_LOOKS, side * edge, Tone.FREQUENTIST, side * top) for side in (1, -1)]
    for group, tone in ((~cohort.is_real, Tone.NEUTRAL), (cohort.is_real, Tone.GOOD)):
        coin, flip = np.nonzero(group[:, None] & (coins.last[:, None] >= _LOOKS))
        # A big class takes the same steps many times over, and each needs drawing only once.
        taken = np.zeros((PEEK_FLIPS, 2 * PEEK_FLIPS + 1, 2), dtype=bool)
        taken[flip, leads[coin, flip] + PEEK_FLIPS, (leads[coin, flip + 1] > leads[coin, flip]).astype(int)] = True
        x, y, rises = np.nonzero(taken)
        y = y - PEEK_FLIPS
        pale = tone is Tone.NEUTRAL or cohort.students > 10
        marks.append(Segments(x, y, x + 1, y + 2 * rises - 1, tone, 3, pale))
    for group, tone in ((~cohort.is_real, Tone.NEUTRAL), (cohort.is_real, Tone.FREQUENTIST)):
        won = group & coins.dipped
        marks.append(Points(coins.last[won], ends[won], tone, 11 if cohort.size <= 100 else 8))
    marks.append(Label(f"p under {THRESHOLD}", 3, top * 0.8, Tone.FREQUENTIST, "left"))
    if cohort.simulated:
        marks.append(Label("grey: simulated", 3, -top * 0.8, Tone.NEUTRAL, "left"))
    x_axis = Axis(0, PEEK_FLIPS + 1, ticks={})
    return Panel("Each coin's heads minus tails, until p dips", Tone.INK, x_axis, Axis(-top, top, style="count"), marks)


def _rates_panel(coins: _Coins) -> Panel:
    chosen, flips = coins.cohort.subjects, np.arange(PEEK_FLIPS + 1)
    once = float(coins.significant[chosen, -1].mean())
    marks: list[Mark] = []
    peak = 0.0
    for alarms, exact, tone in (
        (coins.factor_passed[_STRICT], peeking.bayes_factor_curve(PEEK_FLIPS, _STRICT), Tone.BAYESIAN),
        (coins.significant, peeking.p_value_curve(PEEK_FLIPS), Tone.FREQUENTIST),
    ):
        share = np.append(0, np.logical_or.accumulate(alarms[chosen], axis=1).mean(axis=0))
        steps = Curve(np.repeat(flips, 2)[1:], np.repeat(share, 2)[:-1], tone)
        marks += [Curve(flips, exact, tone, dashed=True, pixels=4), steps]
        peak = max(peak, share[-1], exact[-1])
    # A small class's curves can lie anywhere, so the names keep to a clear row above them.
    row = peak * 1.22
    marks += [
        Points(PEEK_FLIPS, once, Tone.INK),
        Label("p, peeking", 1, row, Tone.FREQUENTIST, "left"),
        Label("● p, one look", 0.41 * PEEK_FLIPS, row, Tone.INK, "center"),
        Label(f"Bayes factor > {_STRICT}", PEEK_FLIPS, row, Tone.BAYESIAN, "right"),
    ]
    ticks = {share: f"{share:.0%}" for share in np.arange(0, peak + 0.01, 0.1 if peak < 0.35 else 0.25).tolist()}
    title = f"False alarms: {'class' if coins.cohort.students else 'simulated'}, long run (dashed)"
    y = Axis(-0.03 * peak, peak * 1.35, ticks=ticks)
    return Panel(title, Tone.INK, Axis(0, PEEK_FLIPS + 1, "flips", "count"), y, marks, weight=0.9)
