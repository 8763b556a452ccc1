"""Each student invents some flips and is dealt as many real ones. Can the two be told apart?"""

from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from twosided.analyses.random.request import RandomRequest
from twosided.core.answer import Answer
from twosided.core.coins import HALF, Flips, RunEvent
from twosided.core.errors import Refusal
from twosided.core.figure import Axis, Figure, Guide, Label, Mark, Panel, Tone
from twosided.core.links import Link
from twosided.core.markup import counted
from twosided.parsing.flips import EXAMPLES, read_flips
from twosided.prose.numbers import percent, stated_percent
from twosided.stats.detection import Verdicts, false_alarm_rates
from twosided.stats.prediction import chance_at
from twosided.stats.special import Floats
from twosided.teaching.labs.cohort import CROOKED, HONEST, Cohort, Reveal, Row, Yours, pick_out
from twosided.teaching.labs.dealing import WAIT, Screen, State, deal, shown
from twosided.teaching.labs.kinds import FAKE_FLIPS, FORMS, THRESHOLD, Action
from twosided.teaching.requests import ConceptRequest, LessonRequest

_HOW = f"Type at least {FAKE_FLIPS} flips one by one, like `HTTHH…`."
_BAR = 3
_LONG = 5
_LONG_RUN_CHANCE = chance_at(RunEvent(_LONG, FAKE_FLIPS, "alike"))
_SWITCHING = Fraction(3, 5)
"""How readily a simulated classmate switches sides."""
_LONGEST_DRAWN = 14
_AVERAGE_SWITCHES = (FAKE_FLIPS - 1) / 2


class _Entry(NamedTuple):
    invented: str
    real: str


def _read_invented(typed: str) -> Flips:
    try:
        flips = read_flips(typed)
    except Refusal as refusal:
        raise Refusal(str(refusal).replace(EXAMPLES, _HOW)) from refusal
    if not flips.order:
        raise Refusal(f"That is a count, and this lab is about the order. {_HOW}")
    if flips.total < FAKE_FLIPS:
        raise Refusal(
            f"That is {counted(flips.total, 'flip')}, and I need {FAKE_FLIPS}. Copy these, press the button again and "
            f"add at least {FAKE_FLIPS - flips.total} more:\n{shown(flips.order)}"
        )
    return flips


def turn(seed: int, student: int, state: State, action: str, typed: str) -> Screen:
    note = ""
    if action == "invent" and "invented" in state:
        note = " Your first try stands, now that you have seen real flips."
    elif action == "invent":
        flips = _read_invented(typed)
        state.update(invented=flips.order[:FAKE_FLIPS], flips=deal(seed, student, FAKE_FLIPS, HALF))
        note = f" These are the first {FAKE_FLIPS} of your {flips.total:,}." if flips.total > FAKE_FLIPS else ""
        note += f" ({flips.note}.)" if flips.note else ""
    if "invented" not in state:
        return (
            f"**Invent {FAKE_FLIPS} flips of a fair coin.**\nNo coin and no computer: type H and T as randomly as you "
            "can. You get one try, and your real flips come after it."
        ), (Action("invent", "Type my flips", FORMS["invent"]),)
    return (
        f"**Your invented flips.**{note}\n{shown(state['invented'])}\n**Your real flips**, from a fair coin.\n"
        f"{shown(state['flips'])}\nCould a stranger tell which is which? How?\n{WAIT}"
    ), ()


def _simulated(seed: int, name: str) -> _Entry:
    real = deal(seed, name, FAKE_FLIPS, HALF)
    first, switches = (
        deal(seed, name, 1, HALF, "first"),
        deal(seed, name, FAKE_FLIPS - 1, _SWITCHING, "turns"),
    )
    invented = accumulate(switches, lambda last, switch: "HT"[(last == "H") == (switch == "H")], initial=first)
    return _Entry("".join(invented), real)


def reveal(seed: int, states: Mapping[int, State]) -> Reveal:
    results = {student: _Entry(state["invented"], state["flips"]) for student, state in states.items() if state}
    cohort = Cohort(results, lambda name: _simulated(seed, name))
    fake, real = (Verdicts(orders, FAKE_FLIPS, _BAR) for orders in zip(*cohort.entries, strict=True))
    by_test, by_factor = false_alarm_rates(FAKE_FLIPS, _BAR)
    rows = [
        Row("Test: fake", fake.is_significant, None),
        Row("Test: real", real.is_significant, by_test),
        Row("Bayes: fake", fake.has_memory, None),
        Row("Bayes: real", real.has_memory, by_factor),
    ]
    paragraphs = [
        cohort.scoreboard("Flagged", rows),
        "**Frequentist.** Flags flips whose switches or longest run would be rare among their shuffles (two-sided, "
        f"{THRESHOLD} over both tests). It needs no theory of faking.",
        f"**Bayesian.** Flags flips that a coin with memory of its last flip predicts over {_BAR} times better than "
        "one without (flat priors).",
        f"Both judge the order, not the count of heads, and in {FAKE_FLIPS} flips they usually miss a mild habit.",
        _habits(cohort, fake, real),
    ]
    links = [
        Link("Lesson: surprising flips", LessonRequest("surprise")),
        Link("Runs and streaks", ConceptRequest("runs-and-streaks")),
    ]
    headline = (
        f"The test caught {cohort.tally(fake.is_significant, 'fake')}, and the Bayes factor caught "
        f"{fake.has_memory[cohort.subjects].sum():,}."
    )
    marked = f"hollow; their “fakes” switch sides at random, {stated_percent(_SWITCHING)} of the time"
    attendance = cohort.attendance(marked, len(states) - len(results))
    alt = f"Longest run against number of switches, for each invented and each real set of flips. {headline}"
    panel, spots = _panel(cohort, fake, real)
    answer = Answer(
        headline,
        f"{FAKE_FLIPS} invented and {FAKE_FLIPS} real flips each. {attendance}",
        paragraphs,
        Figure([panel], alt),
        links,
    )

    def yours(student: int) -> Yours:
        if (you := cohort.places.get(student)) is None:
            return Yours("**You** typed no flips, so no mark is yours.") if student in states else Yours()
        return Yours(
            f"**You.** Your invented flips {_verdict(fake, you)}. Your real ones {_verdict(real, you)}.",
            [[mark for name, (x, y) in spots.items() for mark in pick_out(x[you], y[you], f"your {name}")]],
            [Link("Test my invented flips", RandomRequest(Flips.in_order(cohort.entries[you].invented)))],
        )

    return Reveal(answer, yours)


def _habits(cohort: Cohort[_Entry], fake: Verdicts, real: Verdicts) -> str:
    chosen = cohort.subjects
    chances = int(chosen.sum()) * (FAKE_FLIPS - 1)
    faked, dealt = (percent(Fraction(int(each.switches[chosen].sum()), chances)) for each in (fake, real))
    long_fakes = cohort.tally(fake.longest >= _LONG, "fake")
    long_real = cohort.tally(real.longest >= _LONG, "real set")
    return (
        f"**Taken together**, {cohort.owner} fakes switched sides {faked} of the time and the real flips {dealt} "
        f"(long run: {percent(HALF)}). {_LONG} or more alike in a row turned up in {long_fakes} and {long_real} "
        f"(long run: {percent(_LONG_RUN_CHANCE)})."
    )


def _verdict(verdicts: Verdicts, place: int) -> str:
    flagged = (("neither approach", "only the Bayes factor"), ("only the test", "both approaches"))
    switches = counted(verdicts.switches[place], "switch", "switches")
    return (
        f"had {switches} and a longest run of {verdicts.longest[place]}, "
        f"and {flagged[int(verdicts.is_significant[place])][int(verdicts.has_memory[place])]} flagged them"
    )


def _panel(cohort: Cohort[_Entry], fake: Verdicts, real: Verdicts) -> tuple[Panel, dict[str, tuple[Floats, Floats]]]:
    """With where each kind's dots are."""
    switches = np.concatenate([fake.switches, real.switches])
    x_axis = Axis(min(14, switches.min()) - 1, max(36, switches.max()) + 1, "switches between heads and tails", "count")
    longest = int(max(10, fake.longest.max(), real.longest.max()))
    top = min(longest, _LONGEST_DRAWN)
    ticks: dict[float, str] = {run: str(run) for run in range(2, top + 1, 2)}
    if longest > top:
        ticks[top] = f"{top}+"
    # The key has a row of its own, where its dots can't be taken for results.
    key_row, width = top * 1.13, x_axis.high - x_axis.low
    marks: list[Mark] = [Guide(Tone.NEUTRAL, x=_AVERAGE_SWITCHES)]
    kinds, spots = [], {}
    for stream, (name, verdicts, tone) in enumerate((("real", real, HONEST), ("fake", fake, CROOKED))):
        # Each kind keeps to its own side of a row, so that in a crowd neither hides the other.
        y = np.minimum(verdicts.longest, top) + 0.2 - 0.4 * stream + cohort.jitter(0.13, stream)
        x = verdicts.switches + cohort.jitter(0.42, stream + 2)
        kinds.append((x, y, tone, True))
        marks.append(Label(f"● {name}", x_axis.low + 0.17 * width * stream, key_row, tone, "left"))
        spots[name] = x, y
    if cohort.simulated:
        marks.append(Label("○ simulated", x_axis.high, key_row, Tone.NEUTRAL, "right"))
    marks.append(Label("a fair coin's average", _AVERAGE_SWITCHES, 0.8, Tone.NEUTRAL))
    title = f"The longest run in each set of {FAKE_FLIPS} flips"
    return Panel(title, Tone.INK, x_axis, Axis(0.3, top * 1.18, ticks=ticks), [*marks, *cohort.dots(*kinds)]), spots
