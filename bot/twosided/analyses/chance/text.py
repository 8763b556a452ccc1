"""What /coin chance says."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

from twosided.analyses.chance.request import ChanceRequest
from twosided.analyses.events import formula, with_fraction
from twosided.core.coins import HALF, CountEvent, SequenceEvent
from twosided.prose.glance import Paragraph
from twosided.prose.numbers import amount, from_log, number, percent, signed, stated, trimmed
from twosided.prose.words import Words, event_name, steps
from twosided.stats.chance import Chance
from twosided.stats.counting import sequences_fitting
from twosided.stats.prediction import chance_at
from twosided.stats.textbook import ENOUGH, NormalCount


@dataclass(frozen=True)
class Odds:
    request: ChanceRequest

    @cached_property
    def exact(self) -> Chance:
        return chance_at(self.request.event, self.request.bias)

    @property
    def method(self) -> str:
        return self.request.method or "exact"

    @cached_property
    def normal(self) -> NormalCount | None:
        """Unless a method is named, a single count gets the correction, without which its chance would be 0."""
        event = self.request.event
        if not isinstance(event, CountEvent):
            return None
        is_corrected = self.method == "z-corrected" or (self.method == "exact" and event.low == event.high)
        return NormalCount(event, self.request.bias, is_corrected)

    @property
    def leading(self) -> Chance:
        return self.normal.chance if self.normal and self.method != "exact" else self.exact

    @property
    def moments(self) -> tuple[float, float] | None:
        """The mean and standard deviation of a count, or of the wait for a first success."""
        event, bias = self.request.event, self.request.bias
        if self.normal:
            return float(self.normal.mean), self.normal.deviation
        is_a_wait = isinstance(event, SequenceEvent) and event.is_a_wait and bias
        return (float(1 / bias), math.sqrt(1 - bias) / float(bias)) if is_a_wait else None


def setting(request: ChanceRequest, words: Words) -> str:
    if words.is_coin:
        return "a fair coin" if request.bias == HALF else f"a chance of heads of {stated(request.bias)}"
    return f"a rate of {words.stated(request.bias)}"


def headline(odds: Odds) -> str:
    if odds.method == "exact":
        return f"The chance is {with_fraction(odds.exact)}."
    return f"The normal curve gives {percent(odds.leading)}."


def lines(odds: Odds, words: Words) -> list[Paragraph]:
    normal, other = odds.normal, ""
    if odds.method != "exact":
        other = f"**The exact chance is {with_fraction(odds.exact)}.**"
    elif normal and normal.deviation and not words.is_coin:
        too_few = "" if min(normal.expected) >= ENOUGH else " (too few data)"
        other = f"-# Normal approximation{too_few}: {percent(normal.chance)}."
    spread = ""
    if moments := odds.moments:
        spread = (
            f"The {'count' if normal else 'wait'} has mean {amount(moments[0])} and standard deviation "
            f"{amount(moments[1])}."
        )
    return [
        [_long_run(odds.exact) if odds.method == "exact" else other],
        [other if odds.method == "exact" else ""],
        [spread],
    ]


def why(odds: Odds) -> Paragraph:
    if odds.method == "exact" or not odds.normal:
        return [
            "**Both schools agree.** The chance for each try is given, so there is nothing to estimate.",
            "This is not a p-value: it is the chance of an event named in advance.",
        ]
    if not odds.normal.corrected and odds.normal.event.low == odds.normal.event.high and odds.leading.is_impossible:
        cause = "One point on a curve has no area. Try `method:z-corrected`."
    elif min(odds.normal.expected) < ENOUGH:
        cause = f"It needs {ENOUGH} of each outcome to be expected, which fails here. Trust the exact chance."
    else:
        cause = "It is close when the counts are large."
    return [
        "**Both schools agree** on the exact chance. "
        f"The shortcut puts a smooth curve in place of whole counts. {cause}"
    ]


def _long_run(chance: Chance) -> str:
    if chance.is_certain or chance.is_impossible:
        return f"It {'always' if chance.is_certain else 'never'} happens."
    rarer, verb = (chance.log, "happens") if chance.value <= 0.5 else (chance.log_not, "fails to happen")
    return f"In the long run it {verb} about 1 time in {trimmed(from_log(-rarer))}."


def explanation(odds: Odds, words: Words) -> list[str]:
    request = odds.request
    spread = (
        "The *mean* is the average that you would see over many repeats. The *standard deviation* is a typical "
        "distance from that average."
    )
    curve = (
        "The *normal approximation* is a shortcut. It takes a bell curve with that mean and standard deviation, and "
        "measures an area under it. A *continuity correction* widens that area by half a count, to cover whole bars."
    )
    return [
        f"Take {setting(request, words)}, and suppose that the {words.flips} are *independent*: none affects another.",
        "The chance of any one order of results is then the chances of its steps, multiplied. Add that up over every "
        f"order that gives {event_name(request.event, words)}. It comes to {with_fraction(odds.exact)}. "
        f"{_long_run(odds.exact)}",
        *([spread] if odds.moments else []),
        *([curve] if odds.normal else []),
        "**Both schools agree** here. They differ only when the chance is unknown, and has to be learnt from data.",
        "**This is not a p-value.** A p-value starts from data that you saw, and adds up every result that is at least "
        "as extreme. Nor is it the chance that the stated rate is right.",
    ]


def working(odds: Odds, words: Words) -> list[str]:
    request, normal = odds.request, odds.normal
    event, bias = request.event, request.bias
    ways = " C(n, k) is the number of ways to choose k from n." if normal else ""
    counted = ""
    if event.flips <= 40:
        counted = f"The event takes in {sum(sequences_fitting(event)):,} of the {2**event.flips:,} possible orders."
    wait = ""
    if (moments := odds.moments) and not normal:
        wait = (
            f"The wait is geometric. Its mean is 1 ÷ {stated(bias)} = {amount(moments[0])}, "
            f"and its SD is √{stated(1 - bias)} ÷ {stated(bias)} = {amount(moments[1])}."
        )
    exact = steps(
        "Exact",
        f"The {words.flips} are independent, each with a chance of {stated(bias)}.",
        counted,
        f"Its chance is {formula(event, bias, words)}.{ways}",
        f"That comes to **{with_fraction(odds.exact)}**.",
        wait,
    )
    if not normal or not normal.deviation:
        return [exact]
    return [exact, _normal_working(normal)][:: 1 if odds.method == "exact" else -1]


def _normal_working(normal: NormalCount) -> str:
    flips, share, mean, deviation = normal.event.flips, normal.share, amount(normal.mean), number(normal.deviation, 4)
    ends = [end for end in normal.bounds if math.isfinite(end)]
    scores = "; ".join(f"({amount(end)} − {mean}) ÷ {deviation} = {signed(normal.z(end))}" for end in ends)
    twin = replace(normal, corrected=not normal.corrected)
    low, high = normal.event.low, normal.event.high
    strict = ""
    if len(ends) == 1 and not normal.corrected:
        name, edge = (
            (f"more than {low - 1:,}", {"low": low - 1}) if low else (f"fewer than {high + 1:,}", {"high": high + 1})
        )
        if min(edge.values()) in range(1, flips):
            worded = replace(
                normal, event=CountEvent(edge.get("low", low), edge.get("high", high), flips, normal.event.side)
            )
            strict = f" A book that says “{name}”, and uses that number, gets {percent(worded.chance)}."
    return steps(
        "Normal approximation",
        f"**Mean.** np = {flips:,} × {stated(share)} = **{mean}**.",
        f"**Standard deviation.** √({flips:,} × {stated(share)} × {stated(1 - share)}) = **{deviation}**.",
        f"**Conditions.** np and n(1 − p) should be at least {ENOUGH}: {' and '.join(map(amount, normal.expected))}. "
        + ("They are." if min(normal.expected) >= ENOUGH else "**That fails here.**"),
        f"**z,** {'with each end moved out by half a count' if normal.corrected else 'at each end'}: {scores}."
        if ends
        else "",
        f"**Area** under the standard normal curve: **{percent(normal.chance)}**. "
        f"{'With' if twin.corrected else 'Without'} a continuity correction it is {percent(twin.chance)}.{strict}",
    )
