"""The flips that a question reports, and whether several batches are one coin or two."""

import re
from itertools import pairwise

from twosided.analyses.compare.request import CompareRequest
from twosided.analyses.test.request import TestRequest
from twosided.ask.doubts import ABOUT_FAIRNESS, offer
from twosided.ask.grammar import pattern
from twosided.ask.roles import Roles
from twosided.ask.tallies import Incomplete, Tally
from twosided.core.coins import Flips
from twosided.core.errors import Refusal
from twosided.parsing.flips import ONE_IS_HEADS, from_counts, read_flips, sequence

_COMPARING = pattern(
    "[COMPARE VERSUS UNEQUAL WHICH THAN LIKELIER] | RELATION OTHER | ALIKE (?! [TALLY FLIPS LABEL DATA] | word TALLY )"
)
_SIDE = re.compile(r"\b(?:heads|tails)\b")
_SIDE_BY_SIDE = pattern("TALLY STOP TALLY")
_RUNNING = pattern("TALLY .{0,12} (?: TALLY [POOL TOTAL DATA] | GIVEN TALLY )")
_UNJOINED = pattern("TALLY [COMMA STOP] IS? TALLY")
_KEEP_APART = (
    "OTHER",
    "COMPARE",
    "VERSUS",
    "THAN",
    "WHY",
    "SORRY",
    "OR",
    "ALIKE",
    "COINS",
    "UNKNOWN",
    "NUMBER",
    "NOT",
    "CLAIM",
)


def seen(roles: Roles) -> list[Flips]:
    named = [] if roles.batches else dict.fromkeys(roles.spare.every("EXPERIMENT"))
    return [*map(read_flips, named), *_in_digits(roles), *_tallied(roles)]


def _in_digits(roles: Roles) -> list[Flips]:
    keys = set(roles.spare.every("KEY")) or {True}
    if len(keys) > 1:
        raise Refusal("Is 1 heads or tails? Try writing the flips as letters, like `HHTH`.")
    letters, note = ("HT", ONE_IS_HEADS) if keys.pop() else ("TH", "1 is tails")
    return [
        sequence("".join(letters[digit == "0"] for digit in digits if digit in "01"), note)
        for digits in roles.spare.every("BITS")
    ]


def _tallied(roles: Roles) -> list[Flips]:
    """A count that names no side is of the side that the others name, or else of heads."""
    sides = {side for batch in roles.batches for side in batch.counts}
    if sides == {""}:  # `I expected 35 tails and got 45`
        sides.update(*(tally.counts for tally in roles.spare.every("EXPECTED")))
    named = sides - {""} or roles.spare.every("SIDE")
    if not named and not any(batch.marked("VARIABLE") for batch in roles.batches):
        named = _SIDE.findall(roles.spare.text)[:1]  # `is it biased towards tails? 15/20`
    if "" in sides and sides != {"", "tails"} and "tails" in named:
        readings = {side: _pooled([batch.as_flips(side) for batch in roles.batches]) for side in ("heads", "tails")}
        links = [offer(f"{side.capitalize()}: test {flips}", TestRequest(flips)) for side, flips in readings.items()]
        raise Refusal("Does that count the heads or the tails? Try something like `12 tails in 20 flips`.", links)
    return [batch.as_flips("tails" if "tails" in sides else "heads") for batch in roles.batches]


def are_compared(roles: Roles) -> bool:
    spare = roles.spare
    is_set_beside = spare.has("OTHER") and not spare.has(*ABOUT_FAIRNESS, "CHANCE", "PREDICT")
    return (is_set_beside or bool(roles.tokens.find(_COMPARING))) and (spare.has("COMPARE") or not spare.has("POOL"))


def as_one(batches: list[Flips], roles: Roles) -> Flips:
    """The batches added up, if they are plainly of one coin."""
    if len(batches) == 1:
        return batches[0]
    spare, pooled = roles.spare, _pooled(batches)
    coins = [token.text for token in spare.only("COIN")]
    is_apart = spare.has("OTHER", "COMPARE") or len(set(coins) - {"coin"}) > 1
    is_continued = all(batch.marked("THEN", "MORE", "ANOTHER", "ROUNDS") for batch in roles.batches[1:])
    is_one_subject = (
        len({_form(batch) for batch in roles.batches}) == 1
        and len(set(batches)) > 1
        and len(coins) <= 1 + bool(roles.event)
        and not spare.has(*_KEEP_APART)
        and all(token.text != "but" for token in spare)
        and "?" not in roles.tokens.find(_SIDE_BY_SIDE).text  # `H T ? T H` has a flip missing
        and (spare.has(*ABOUT_FAIRNESS) or roles.event is not None)
    )
    if not _may_overlap(batches, roles) and (spare.has("POOL") or (not is_apart and (is_continued or is_one_subject))):
        return pooled
    if roles.event:
        raise Incomplete(f"I can see {len(batches)} sets of flips. Which one is the question about?")
    links = [offer(f"One coin: test {pooled.counts}", TestRequest(pooled.counts))]
    if len(batches) == 2:
        links.append(offer("Two coins: compare them", CompareRequest(batches[0].counts, batches[1].counts)))
    otherwise = "Or from two, to be compared?" if len(batches) == 2 else "I can compare only two at a time."
    raise Incomplete(
        f"I can see {len(batches)} sets of flips. Are they from one coin, to be added up? {otherwise}", links
    )


def _form(batch: Tally) -> tuple[bool, ...]:
    """Batches that are worded unalike, such as a run and a count, are seldom meant to be added."""
    return "" in batch.counts and not batch.marked("FIRST", "FLIPS"), batch.is_run, bool(batch.order)


def _may_overlap(batches: list[Flips], roles: Roles) -> bool:
    """A later count can be a part of the first, as in `8 heads in the last 10`, or a running total."""
    first, *later = roles.batches or [Tally()]
    is_a_part = not first.marked("FIRST") and any(
        batch.marked("FIRST") and not batch.marked("THEN", "MORE", "ANOTHER") for batch in later
    )
    places = {token.text for token in roles.spare if token.tag == "FIRST" or token.text == "second"}
    is_singled_out = bool(places) and places.isdisjoint(("first", "1st")) and not first.marked("FIRST")
    is_a_part |= any(batch.marked("RUN") for batch in roles.batches)
    grows = all(a.heads <= b.heads and a.tails <= b.tails and a != b for a, b in pairwise(batches))
    is_restated = roles.tokens.find(_UNJOINED) and not any(batch.order or batch.marked("THEN") for batch in later)
    is_running = grows and bool(roles.tokens.find(_RUNNING) or (is_restated and not roles.spare.has("POOL")))
    return is_a_part or is_running or (is_singled_out and not roles.spare.has("POOL"))


def _pooled(batches: list[Flips]) -> Flips:
    if all(flips.order for flips in batches):
        return sequence("".join(flips.order for flips in batches), batches[0].note)
    return from_counts(sum(flips.heads for flips in batches), sum(flips.tails for flips in batches))
