"""Step five: which calculation the roles call for."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import chain
from typing import Any, TypeVar

from twosided.analyses.chance.request import ChanceRequest
from twosided.analyses.compare.request import CompareRequest
from twosided.analyses.plan.request import PlanRequest
from twosided.analyses.predict.request import PredictRequest
from twosided.analyses.random.request import RandomRequest
from twosided.analyses.test.request import TestRequest
from twosided.ask import batches
from twosided.ask.doubts import ABOUT_FAIRNESS, doubts, offer
from twosided.ask.grammar import pattern
from twosided.ask.hypotheses import CUES, leanings, null_of, only_one, restates, stated_rates, take_loose_shares
from twosided.ask.leftovers import leftovers
from twosided.ask.roles import Roles
from twosided.ask.second_look import settle
from twosided.ask.settings import of_heads
from twosided.ask.tallies import LIKE_DATA, Incomplete, Tally
from twosided.core.coins import HALF, LEVEL, UNIFORM, Flips, Prior, fraction_text
from twosided.core.errors import Refusal
from twosided.core.markup import quote
from twosided.core.request import Request
from twosided.parsing.events import count_event
from twosided.parsing.priors import read_prior

Kind = TypeVar("Kind", bound=Request)

_LARGEST_DISTANCE = Fraction(1, 5)
_STANDS_FOR_A_NULL = (
    "FAIRCOIN",
    "BIASED",
    "NULL",
    "SHARE",
    "CHANCE",
    "EXPECT",
    "EXPECTED",
    "TEST",
    "INTERVAL",
    "PVALUE",
)
_OBSERVED = pattern(
    "(?: [GOT FLIPPED] SIDE | COIN [WORD PLURAL MOSTLY ALL]{1,2} IS? SIDE | MAJORITY ) (?= .{0,40} [CHANCE PREDICT] )"
)
_GIVEN_FAIR = pattern(
    "FAIRCOIN | (?<! [NOT WORD DETECT CALCULATE TEST] ) GIVEN COIN? links FAIR | COIN IS FAIR [COMMA STOP AND]"
)


def calculation(roles: Roles) -> Request | None:
    """None if nothing is asked of any flips."""
    request = _request(roles)
    if request and roles.tokens.has("NOTCOIN"):
        raise Incomplete(
            "I only work with coins, or anything else with two outcomes. Call one of them heads and give its "
            "chance, like `12 heads in 60 flips, null 1/6`."
        )
    if request and (unused := next(chain(doubts(roles), leftovers(roles, request)), None)):
        raise Incomplete(
            f"I can't tell how {quote(unused)} fits in. My best reading is {quote(request.command, 200)}. "
            "Is that what you mean? If not, ask again in plainer words.",
            [offer("Yes, run that", request)],
        )
    return request


def _request(roles: Roles) -> Request | None:
    settle(roles)
    if (
        not roles.batches
        and not (roles.event and roles.event.total)
        and roles.spare.has("PLAN", "DETECT", "TOTAL", "POWER")
    ):
        return _plan(roles)
    if (roles.batches or roles.event) and (problem := roles.spare.first("BADNUMBER")):
        raise Refusal(problem)
    seen = batches.seen(roles)
    if roles.event:
        return _bet(roles, roles.event, batches.as_one(seen, roles) if seen else None)
    if len(seen) == 2 and batches.are_compared(roles):
        roles.misfits += [token.text for token in roles.spare.only("RATE", "NAMEDPRIOR")]
        return CompareRequest(seen[0], seen[1])
    return _test(roles, batches.as_one(seen, roles)) if seen else None


def _read(kind: type[Kind], **options: object) -> Kind:
    """Chances go through the command's own readers, which know their limits."""
    return kind.read(
        **{name: fraction_text(value) if isinstance(value, Fraction) else value for name, value in options.items()}
    )


def _prior(roles: Roles) -> Prior:
    prior: Prior = only_one([read_prior(text) for text in roles.spare.every("NAMEDPRIOR")], "prior", UNIFORM)
    return prior


def _plan(roles: Roles) -> Request | None:
    tokens = roles.tokens
    biases = [rate.heads for rate in stated_rates(roles)]
    if tokens.has("PLAN", "TOTAL"):
        side = tokens.first("SIDE") if set(biases) <= {HALF} else None
        biases += [of_heads(share, side) for share in take_loose_shares(roles)]
    if tokens.has("MARGIN") or not (bias := only_one([bias for bias in biases if bias != HALF], "bias")):
        return None
    powers = [power for power in tokens.every("POWER") if power]
    if not powers:
        roles.misfits += [token.text for token in tokens.only("POWER")]
    for token in tokens.only("LEVEL", "ONESIDED"):
        if not powers and token.tag == "LEVEL" and token.text.endswith(("sure", "certain", "confident", "certainty")):
            powers.append(token.value)
        elif token.value != LEVEL:
            roles.misfits.append(token.text)
    request = _read(PlanRequest, bias=bias, power=only_one(powers, "power"))
    if bias <= _LARGEST_DISTANCE and not re.search(r"head|tail|=", tokens.text):
        readings = (replace(request, bias=HALF + bias), request)
        raise Refusal(
            f"Is {fraction_text(bias)} the chance of heads, or how far that is from a half?",
            [offer(f"Chance of heads {fraction_text(each.bias or HALF)}", each) for each in readings],
        )
    return request


def _bet(roles: Roles, tally: Tally, flips: Flips | None) -> Request:
    """A chance if the bias is known, and otherwise a prediction from the flips."""
    event, tokens = tally.as_event(), roles.tokens
    if (
        not tokens.has("CHANCE", "PREDICT")
        and not tally.marked("NEXT")
        and tally.is_range
        and tokens.has(*ABOUT_FAIRNESS, "GOT")
    ):
        raise Incomplete("I need the exact count that you saw. Or, for a chance, start with `chance of`.")
    roles.misfits += [token.text for token in tokens.only("LEVEL", "ONESIDED")]
    roles.misfits += [
        token.text for token in tokens.only("RATE") if token.value.is_null and tokens.has("RIVAL", "LEANING")
    ]
    if tokens.has(*ABOUT_FAIRNESS) and not tokens.has("CHANCE") and not tally.marked("NEXT", "ANOTHER", "MORE"):
        roles.misfits += [token.text for token in tokens if token.text == "bet"]  # `I bet on tails. Rigged?`
    if not tokens.has("CHANCE", "PREDICT"):  # `then 17 tails in the next 30. Test it`: those flips may be past ones
        roles.misfits += [token.text for token in tokens.only("TEST", "PVALUE", "POOL") if flips]
    if "" in tally.counts and (
        "tails" in tokens.every("SIDE") or any([*each.counts] == ["tails"] for each in roles.batches)
    ):
        roles.misfits.append("tails")
    is_reported = tokens.has("GOT", "FLIPPED", "DATA", "UNKNOWN") or any(
        each.marked("GOT", "FLIPPED") for each in roles.batches
    )
    if flips and flips.total == event.flips and not (is_reported or tally.marked("NEXT", "MORE", "ANOTHER")):
        roles.misfits.append(str(flips))  # it may be the event over again
    stated = [rate.heads for rate in stated_rates(roles) if not (flips and restates(rate.heads, flips))]
    if flips and tokens.has("UNKNOWN", "CLAIM", "EXPECT", "NAMEDPRIOR", "NULL"):
        stated = []
    elif not stated and tokens.find(_GIVEN_FAIR) and not tokens.has("UNKNOWN"):
        stated = [HALF]
    lacks_data = roles.spare.has("DATA", "FLIPS", "FLIPPED", "GOT") and tally.marked("NEXT", "ANOTHER")
    if not flips and not stated and (lacks_data or tokens.has("BIASED", "UNKNOWN", "NAMEDPRIOR", "LEANING")):
        stated = [] if tokens.has("LEANING") else take_loose_shares(roles)
        if not stated and not (tokens.has("UNKNOWN") and not tokens.has("BIASED", "FAIR", "COIN", "P")):
            raise Incomplete(
                "How biased is the coin? Give its chance of heads, like `p = 0.6`, or the flips that you have seen, "
                "like `12 heads in 20 so far`."
            )
    if not stated and not flips:  # about to take the coin as fair, which anything said of it could contradict
        roles.misfits += [found.text for found in [tokens.find(_OBSERVED)] if found]
        roles.misfits += [
            token.text for token in roles.spare.only("NUMBER") if tally.marked("NEXT") and token.text != "one"
        ]
    if stated and any(rate.marked("GOT") for rate in roles.rates) and not tokens.has(*CUES):
        raise Incomplete(f"That share was seen, so it is not the coin's true bias. Out of how many flips? {LIKE_DATA}")
    request: PredictRequest | ChanceRequest
    if flips and not stated:
        request = PredictRequest(flips, event, _prior(roles))
    else:
        request = _read(ChanceRequest, event=event, bias=only_one(stated, "chance of heads"))
    if (
        tally.marked("BARE")
        and event.flips > 1
        and (tally.marked("SINGLE", "OF", "NEGATED") or not tally.marked("NEXT", "MORE"))
    ):
        side: Any = next(iter(tally.counts))
        if tally.marked("NEGATED"):
            raise Incomplete(f"Do you mean no {side} at all, or not all {side}? Ask again with one of those.")
        once = replace(request, event=count_event("at least", 1, event.flips, side))
        raise Refusal(
            f"Do you mean {side} on every one of the {event.flips:,} flips, or at least once?",
            [offer("Every time", request), offer("At least once", once)],
        )
    return request


def _test(roles: Roles, flips: Flips) -> Request:
    spare = roles.spare
    differs = spare.has("UNEQUAL") and not spare.has(*_STANDS_FOR_A_NULL)
    compares = differs or (spare.has("OTHER") and spare.has("COMPARE"))
    if compares and len(roles.batches) == 1 and not spare.has("FAIR", "RATE"):
        raise Incomplete("To compare two coins I need the flips of both, like `12/20 against 15/30`.")
    sides = {side for batch in roles.batches for side in batch.counts}
    if sides == {""} and roles.batches[0].marked("COINS") and not spare.has("SIDE"):
        raise Incomplete(f"How many were heads? {LIKE_DATA}")  # `1 in 20 fair coins`
    if flips.order and spare.has("RANDOM") and not spare.has("FAIR", "BIASED"):
        raise Refusal(
            "Do you want to check the order of the flips, or the balance of heads and tails?",
            [
                offer("The order: is it random?", RandomRequest(flips)),
                offer("The balance", TestRequest(flips.counts)),
            ],
        )
    tail = only_one(spare.every("TAIL") or leanings(spare), "direction")
    null, is_clear = null_of(roles, flips)
    level = only_one(spare.every("LEVEL"), "level")
    request = _read(TestRequest, data=flips, prior=_prior(roles), null=null, tail=tail, level=level)
    if not is_clear:
        shown = fraction_text(null)
        raise Incomplete(
            f"Is {shown} the chance of heads that you want to test?",
            [offer(f"Yes, test {shown}", request), offer("No, test a fair coin", replace(request, null=HALF))],
        )
    # An upper tail of a count of tails is a lower tail of heads, if that is what was meant.
    is_mirrored = tail in spare.every("TAIL") and tail != "two-sided" and {"tails"} == sides
    if is_mirrored or (spare.has("ONESIDED") and not tail):
        raise Refusal(
            "One-sided in which direction? It should be the one that you chose before you saw the flips.",
            [
                offer("Towards heads", replace(request, tail="greater")),
                offer("Towards tails", replace(request, tail="less")),
                offer("Neither: two-sided", replace(request, tail="two-sided")),
            ],
        )
    return request
