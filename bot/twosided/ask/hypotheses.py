"""What a question says of the coin's bias: the chances that it states, the null and the direction to test."""

from fractions import Fraction
from typing import Any

from twosided.ask.grammar import Tokens, pattern
from twosided.ask.roles import Roles
from twosided.ask.settings import Rate, of_heads
from twosided.ask.tallies import Incomplete
from twosided.core.coins import HALF, Flips

_ROUNDING = Fraction(1, 100)
_LARGEST_QUOTED_P_VALUE = Fraction(1, 10)
CUES = ("CLAIM", "EXPECT", "NULL")
_GOT_A_P = pattern("GOT RATE")
_ASKS_IF_BIASED = pattern("LEANING .{0,40} BIASED (?! COIN? LEANING )")
_ASKS_IF_IT_LEANS = pattern("[IS GIVEN CLAIM] COIN? IS? BIASED? LEANING")


def only_one(values: list[Any], name: str, default: Any = None) -> Any:
    if len(set(values)) > 1:
        raise Incomplete(f"I can see more than one {name} there, and can use only one. Which do you mean?")
    return values[0] if values else default


def stated_rates(roles: Roles) -> list[Rate]:
    shares = (
        Rate(
            tally.as_flips().estimate if tally.total else of_heads(Fraction(amount.size), side),
            was_seen=tally.marked("GOT", "FLIPPED") or not tally.marked("IS", "CLAIM"),
        )
        for tally in roles.rates
        for side, amount in tally.counts.items()
    )
    return [*roles.spare.every("RATE"), *shares]


def take_loose_shares(roles: Roles) -> list[Fraction]:
    """Shares with nothing to say what they are."""
    shares = roles.spare.every("SHARE")
    roles.spare = Tokens(token for token in roles.spare if token.tag != "SHARE")
    return shares


def restates(share: Fraction, flips: Flips) -> bool:
    """`30 heads in 50, so 60%` says one thing twice."""
    return abs(share - flips.estimate) < _ROUNDING


def leanings(spare: Tokens) -> list[str]:
    """`It favours heads` is a direction to test only where it is the question, and not a remark beside it."""
    if spare.has("RIVAL", "ONESIDED"):
        majorities = ["greater" if "heads" in tally.counts else "less" for tally in spare.every("MAJORITY")]
        return spare.every("LEANING") + majorities
    asks_something_else = spare.has("FAIR", "CHANCE", "ESTIMATE", "INTERVAL") or spare.find(_ASKS_IF_BIASED)
    is_asked = spare.has("TEST", "PVALUE", "LEVEL", "NULL") or spare.find(_ASKS_IF_IT_LEANS)
    return spare.every("LEANING") if spare.has("RATE") or (is_asked and not asks_something_else) else []


def null_of(roles: Roles, flips: Flips) -> tuple[Fraction, bool]:
    """The chance of heads to test, and whether the question clearly means it so."""
    stated = stated_rates(roles)
    clear: list[Fraction] = []
    unclear: list[Fraction] = []
    for rate in stated:
        if rate.is_null:
            clear.append(rate.heads)
        elif rate.could_be_a_p_value:
            is_round = rate.heads.denominator <= 20 and not (
                roles.tokens.has("WHY", "PVALUE") or roles.tokens.find(_GOT_A_P)
            )
            if rate.heads >= _LARGEST_QUOTED_P_VALUE:
                (clear if is_round else unclear).append(rate.heads)
        elif not restates(rate.heads, flips) or roles.tokens.has("CLAIM"):
            (unclear if rate.was_seen and not roles.tokens.has(*CUES) else clear).append(rate.heads)
    for tally in roles.spare.every("EXPECTED"):
        [(side, amount)] = tally.counts.items()
        share = Fraction(amount.count_in(flips.total), tally.total or flips.total or 1)
        (unclear if tally.marked("THAN") else clear).append(of_heads(share, side))
    names_tails = "tails" in roles.tokens.every("SIDE") or any("tails" in batch.counts for batch in roles.batches)
    if not roles.tokens.has(*CUES):
        roles.misfits += [token.text for token in roles.spare.only("SHARE") if token.text == "half"]
    for share in take_loose_shares(roles):
        if not restates(share, flips) and not (names_tails and restates(1 - share, flips)):
            is_claimed = roles.tokens.has(*CUES) and not names_tails
            (clear if is_claimed and share > _LARGEST_QUOTED_P_VALUE else unclear).append(share)
    null = only_one([null for null in clear + unclear if null != HALF], "chance of heads to test", HALF)
    return null, null == HALF or any(rate.is_null and rate.heads == null for rate in stated) or (
        null in clear and HALF not in clear
    )
