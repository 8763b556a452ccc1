"""Each student draws a fair or a trick coin, flips it, and says how likely it is to be a trick."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from twosided.core.answer import Answer
from twosided.core.coins import HALF, Flips
from twosided.core.errors import Refusal
from twosided.core.figure import Axis, Band, Curve, Figure, Label, Mark, Panel, Points, Tone
from twosided.core.links import Link
from twosided.core.markup import counted, quote
from twosided.parsing.numbers import phrase, read_number
from twosided.prose.numbers import number, p_equals, percent, stated, stated_percent
from twosided.stats.frequentist import p_value
from twosided.stats.special import Flags, Floats, binomial_log_pmf
from twosided.teaching.labs.cohort import CROOKED, HONEST, Cohort, Reveal, Row, Yours, pick_out
from twosided.teaching.labs.dealing import WAIT, Screen, State, Student, deal, draw, shown
from twosided.teaching.labs.kinds import BAG_FLIPS, FAIR_COINS, FORMS, THRESHOLD, TRICK_BIAS, TRICK_COINS, Action
from twosided.teaching.requests import LessonRequest

_MIX = f"{FAIR_COINS} fair coins and {TRICK_COINS} trick coins (chance of heads {stated(TRICK_BIAS)})"
_BASE_RATE = TRICK_COINS / (FAIR_COINS + TRICK_COINS)
_BINS = 5

# Each by count of heads.
_HEADS = np.arange(BAG_FLIPS + 1)
_P_VALUES = [p_value(Flips(heads, BAG_FLIPS - heads), tail="greater") for heads in range(BAG_FLIPS + 1)]
_IF_FAIR, _IF_TRICK = (np.exp(binomial_log_pmf(_HEADS, BAG_FLIPS, float(bias))) for bias in (HALF, TRICK_BIAS))
_OVERALL = (1 - _BASE_RATE) * _IF_FAIR + _BASE_RATE * _IF_TRICK
_POSTERIOR = _BASE_RATE * _IF_TRICK / _OVERALL
_IGNORING_THE_MIX = _IF_TRICK / (_IF_FAIR + _IF_TRICK)
_CUTOFF = next(heads for heads, p in enumerate(_P_VALUES) if p.is_significant())


class _Entry(NamedTuple):
    heads: int
    guess: float
    is_trick: bool


def _is_trick(seed: int, student: Student) -> bool:
    return draw(seed, student, "coin") < _BASE_RATE


def _flips(seed: int, student: Student) -> str:
    return deal(seed, student, BAG_FLIPS, TRICK_BIAS if _is_trick(seed, student) else HALF)


def _read_guess(typed: str) -> float:
    value = read_number(typed)
    if value == 1 and "/" in phrase(typed):
        raise Refusal(f"As a fraction, {quote(typed)} is `100%`. If you mean evens, write `50%`.")
    if re.fullmatch(r"[\d.,]+", phrase(typed)):
        if value == 1:
            raise Refusal(f"Does {quote(typed)} mean `1%` or `100%`? Please write it with the % sign.")
        value /= 100 if value > 1 else 1
    if not 0 <= value <= 1:
        raise Refusal(f"A chance is from 0% to 100%, so it can't be {quote(typed)}.")
    return float(value)


def _said(guess: float) -> str:
    return min(stated_percent(Fraction(guess)), percent(guess), key=len) if 1e-6 < guess < 0.9995 else percent(guess)


def turn(seed: int, student: int, state: State, action: str, typed: str) -> Screen:
    order = state.setdefault("flips", _flips(seed, student))
    if action == "guess":
        state["guess"] = _read_guess(typed)
    heads = order.count("H")
    p = _P_VALUES[heads]
    text = (
        f"**Your coin gave {counted(heads, 'head')} in {BAG_FLIPS} flips.**\n{shown(order)}\n"
        f"A one-sided test for too many heads gives {p_equals(p.chance)}, which is "
        f"{'' if p.is_significant() else 'not '}significant at {THRESHOLD}. The bag held {_MIX}.\n\n"
    )
    if "guess" not in state:
        text += "**How likely is it that yours is a trick coin?** Your honest belief scores best on average."
        return text, (Action("guess", "Give my probability", FORMS["guess"]),)
    text += f"**You say {_said(state['guess'])} that it is a trick coin.**\n{WAIT}"
    return text, (Action("guess", "Change my answer", FORMS["guess"]),)


def _simulated(seed: int, name: str) -> _Entry:
    heads = _flips(seed, name).count("H")
    return _Entry(heads, float(_IGNORING_THE_MIX[heads]), _is_trick(seed, name))


def reveal(seed: int, states: Mapping[int, State]) -> Reveal:
    results = {
        student: _Entry(state["flips"].count("H"), state["guess"], _is_trick(seed, student))
        for student, state in states.items()
        if "guess" in state
    }
    cohort = Cohort(results, lambda name: _simulated(seed, name))
    heads, guesses, trick = (np.array(column) for column in zip(*cohort.entries, strict=True))
    significant = heads >= _CUTOFF
    false_alarm, miss = float(_IF_FAIR[_CUTOFF:].sum()), float(_IF_TRICK[:_CUTOFF].sum())
    fair_share = (1 - _BASE_RATE) * false_alarm / float(_OVERALL[_CUTOFF:].sum())
    rows = [
        Row("False alarms", significant, false_alarm, ~trick),
        Row("Misses", ~significant, miss, trick),
        Row("Sig. yet fair", ~trick, fair_share, significant),
    ]
    said, bayes = (float(np.mean((each - trick)[cohort.subjects] ** 2)) for each in (guesses, _POSTERIOR[heads]))
    paragraphs = [
        cohort.scoreboard("", rows),
        f"**Frequentist.** {_CUTOFF} or more heads is significant (one-sided, at {THRESHOLD}). That limits false "
        "alarms among *fair* coins, at the price of missing some tricks. The share of *significant* coins that are "
        "fair (last row) depends on the bag.",
        f"**Bayesian.** Start from the bag's {_said(_BASE_RATE)} and update. {_CUTOFF} heads gives "
        f"{p_equals(_P_VALUES[_CUTOFF].chance)}, yet that coin is still {percent(1 - _POSTERIOR[_CUTOFF])} likely to "
        "be fair. With a known mix, both schools accept this.",
        f"**Brier score** (mean squared error, so lower is better). {cohort.owner.capitalize()} answers: "
        f"{_score(said)}. Bayes' rule on the same flips: {_score(bayes)}. In the long run it scores "
        f"{_score(float(_OVERALL @ (_POSTERIOR * (1 - _POSTERIOR))))}, and nothing beats it"
        f"{', though luck can in one class' if said < bayes - 5e-4 else ''}.",
    ]
    x, y = heads + cohort.jitter(0.35), guesses + cohort.jitter(0.015, 1)
    wrong = (significant != trick)[cohort.subjects].sum()
    headline = f"{cohort.tally(trick)} drew a trick coin. The test was wrong about {counted(wrong, 'coin')}."
    marked = "hollow; they answer as if half the bag were trick coins"
    alt = f"Each answer against its count of heads, beside Bayes' rule, and how well calibrated both are. {headline}"
    answer = Answer(
        headline,
        f"The bag: {_MIX}. {cohort.attendance(marked, len(states) - len(results))}",
        paragraphs,
        Figure([_answers_panel(cohort, x, y, trick), _calibration_panel(cohort, heads, guesses, trick)], alt),
        [Link("Lesson: the base rate", LessonRequest("base-rate"))],
    )

    def yours(student: int) -> Yours:
        if student not in states:
            return Yours()
        you = cohort.places.get(student)
        return Yours(
            _yours(states[student], _is_trick(seed, student)), [] if you is None else [pick_out(x[you], y[you])]
        )

    return Reveal(answer, yours)


def _score(value: float) -> str:
    return "under 0.0001" if 0 < value < 1e-4 else number(value)


def _yours(state: State, trick: bool) -> str:
    heads = state["flips"].count("H")
    outcomes = (("rightly let it pass", "raised a false alarm"), ("missed it", "caught it"))
    text = (
        f"**You** had a **{'trick' if trick else 'fair'}** coin and {counted(heads, 'head')}, and the test "
        f"{outcomes[trick][heads >= _CUTOFF]}. Bayes' rule gave {percent(_POSTERIOR[heads])} for a trick"
    )
    if "guess" not in state:
        return f"{text}. You gave no answer, so no mark is yours."
    return f"{text}, and you said {_said(state['guess'])}: a Brier score of {_score((state['guess'] - trick) ** 2)}."


def _answers_panel(cohort: Cohort[_Entry], x: Floats, y: Floats, trick: Flags) -> Panel:
    heads = np.round(x)
    axis = Axis(min(8, heads.min()) - 0.7, max(27, heads.max()) + 0.7, f"heads in {BAG_FLIPS} flips", "count")
    marks: list[Mark] = [
        Band(_CUTOFF - 0.5, axis.high, Tone.FREQUENTIST),
        *cohort.dots((x, y, HONEST, ~trick), (x, y, CROOKED, trick)),
        Curve(_HEADS, _POSTERIOR, Tone.BAYESIAN),
        Label("significant", axis.high - 0.2, -0.16, Tone.FREQUENTIST, "right"),
        Label("● fair", axis.low + 0.2, 1.18, HONEST, "left"),
        Label("● trick", axis.low + 0.15 * (axis.high - axis.low), 1.18, CROOKED, "left"),
        Label("Bayes' rule", axis.high - 0.2, 1.18, Tone.BAYESIAN, "right"),
    ]
    if cohort.simulated:
        marks.append(Label("○ simulated", axis.low + 0.32 * (axis.high - axis.low), 1.18, Tone.NEUTRAL, "left"))
    y_axis = Axis(-0.27, 1.28, ticks={0: "0%", 0.5: "50%", 1: "100%"})
    return Panel("Each answer: the chance of a trick coin", Tone.INK, axis, y_axis, marks, weight=1.35)


def _calibration(chances: Floats, trick: Flags, tone: Tone) -> list[Mark]:
    """Similar answers are grouped, and a bigger group has a bigger dot."""
    bins = np.minimum((chances * _BINS).astype(int), _BINS - 1)
    groups = [bins == each for each in np.unique(bins)]
    said, were = ([float(values[group].mean()) for group in groups] for values in (chances, trick))
    dots = [Points(x, y, tone, 7 + 11 * group.mean() ** 0.5) for x, y, group in zip(said, were, groups, strict=True)]
    return [Curve(said, were, tone, pixels=4), *dots]


def _calibration_panel(cohort: Cohort[_Entry], heads: Floats, guesses: Floats, trick: Flags) -> Panel:
    chosen = cohort.subjects
    name, tone = ("class", Tone.INK) if cohort.students else ("simulated", Tone.NEUTRAL)
    marks: list[Mark] = [
        Curve([0, 1], [0, 1], Tone.NEUTRAL, dashed=True, pixels=3),
        *_calibration(_POSTERIOR[heads.astype(int)][chosen], trick[chosen], Tone.BAYESIAN),
        *_calibration(guesses[chosen], trick[chosen], tone),
        Label(f"● {name}", 0, 1.28, tone, "left"),
        Label("● Bayes' rule", 0.3, 1.28, Tone.BAYESIAN, "left"),
    ]
    x = Axis(-0.02, 1.02, "chance given (dashed: perfect calibration)", "percent")
    y = Axis(-0.08, 1.42, ticks={0: "0%", 0.5: "50%", 1: "100%"})
    return Panel("Calibration: how many really were tricks", Tone.INK, x, y, marks)
