"""Corrects the roles where only the whole question shows what is imagined and what was seen."""

from dataclasses import replace

from twosided.ask.batches import are_compared
from twosided.ask.doubts import ABOUT_FAIRNESS
from twosided.ask.grammar import Tokens
from twosided.ask.roles import Roles
from twosided.ask.tallies import Tally

_ABOUT_THE_BIAS = (*ABOUT_FAIRNESS, "P", "ESTIMATE", "COMPARE", "PRIOR", "NAMEDPRIOR")


def settle(roles: Roles) -> None:
    _take_majority(roles)
    event = roles.event
    if event and (whole := _with_its_outcome(event, roles)):
        roles.event = whole
        roles.batches.pop()
    elif event and not event.has_outcome and _is_a_forecast(event, roles):
        roles.event = replace(event, order="H")  # `predict the next flip`
    elif event and _is_no_event(event, roles):
        roles.event = None
    elif not event and roles.batches and _is_imagined(roles.batches[-1], roles):
        roles.event = roles.batches.pop()
    elif (
        event
        and [*event.counts] == [""]
        and set(roles.spare.every("SIDE")) == {"tails"}
        and not roles.spare.has("RATE")
    ):
        roles.event = replace(event, counts={"tails": event.counts[""]})  # `X is the number of tails`
    for batch in roles.batches[:]:
        if _is_a_habit(batch, roles):
            roles.batches.remove(batch)
            roles.rates.append(batch)


def _take_majority(roles: Roles) -> None:
    """`more heads than tails in 9 flips, how likely?`"""
    majority, spare = roles.spare.first("MAJORITY"), roles.spare
    is_open = not roles.event and len(roles.batches) == 1 and not roles.batches[0].has_outcome
    if majority and is_open and spare.has("CHANCE") and not spare.has("GOT", *_ABOUT_THE_BIAS):
        roles.event = majority.joined(roles.batches.pop())
        roles.spare, roles.tokens = (
            Tokens(token for token in tokens if token.value is not majority) for tokens in (spare, roles.tokens)
        )


def _with_its_outcome(event: Tally, roles: Roles) -> Tally | None:
    """`7 heads in 19. The next two go HT: how likely?`"""
    if event.has_outcome or len(roles.batches) != 2 or not roles.spare.has("CHANCE"):
        return None
    seen, last = roles.batches
    is_imagined = (last.order or last.is_run) and not last.marked("GOT", "FLIPPED", "THEN") and not seen.order
    return event.joined(last) if is_imagined and event.total else None


def _is_a_forecast(event: Tally, roles: Roles) -> bool:
    if roles.spare.has("PREDICT", "EITHERSIDE"):
        return event.total in (None, 1)
    return event.total == 1 and bool(roles.batches) and not roles.spare.has(*_ABOUT_THE_BIAS)


def _is_no_event(event: Tally, roles: Roles) -> bool:
    spare = roles.spare
    if not event.has_outcome:  # `what do I do next?`
        return not event.total or (event.total == 1 and spare.has(*_ABOUT_THE_BIAS))
    # `the chance of heads` can name the bias.
    is_plain = event.marked("BARE") and not event.marked("NEXT", "ANOTHER") and event.total is None
    is_estimated = spare.has("ESTIMATE", "LEVEL", "INTERVAL", "TEST") or are_compared(roles)
    return bool(roles.batches) and is_plain and is_estimated and not spare.has("PREDICT", "AGAIN")


def _is_imagined(batch: Tally, roles: Roles) -> bool:
    spare = roles.spare
    if batch.is_run and (batch.total or 0) > next(iter(batch.counts.values())).size:
        return True  # a run among more flips can only be asked about
    is_claimed = spare.has("CLAIM") and (
        roles.rates or spare.has("RATE", "SHARE", "FAIRCOIN", "GOT") or len(roles.batches) > 1
    )
    if is_claimed or batch.marked("GOT", "THEN") or spare.has("TEST", "NULL", "PVALUE", "LEANING", "PRIOR"):
        return False
    if spare.has("AGAIN") or any(rate.is_null for rate in spare.every("RATE")):
        return False
    is_exact = any(amount.relation for amount in batch.counts.values())
    if (
        spare.has("RATE")
        and not spare.has("FAIR", "INTERVAL", "LEVEL")
        and (is_exact or spare.has("BINOMIAL", "CHANCE"))
    ):
        return True  # `binomial, n = 8, p = 0.4, k = 3`
    if spare.has(*_ABOUT_THE_BIAS):
        return False
    if len(roles.batches) > 1:  # `two more flips, both heads?`
        return batch.marked("MORE", "ANOTHER") and not batch.marked("FLIPPED") and batch.total is not None
    is_supposed = is_exact and not (spare.has("GOT") or batch.marked("FLIPPED")) and spare.has("GIVEN")
    return is_supposed or spare.has("CHANCE")  # `7 heads in 10, what are the odds?`


def _is_a_habit(batch: Tally, roles: Roles) -> bool:
    """`lands heads one time in four` states a bias, where `landed` would report flips."""
    if not batch.marked("IS", "CLAIM") or batch.marked("GOT", "FLIPS", "FLIPPED") or batch.total is None:
        return False
    if len(roles.batches) > 1:
        # `My notes say 33 in 50` is a rival count of the same flips, and no claim about the coin.
        is_set_against = any(other.marked("GOT", "FLIPS") and other.total != batch.total for other in roles.batches)
        return roles.spare.has("CLAIM") and (batch.marked("TIMES") or is_set_against)
    if roles.event:
        return batch.marked("TIMES") and not roles.event.marked("NEXT", "MORE", "BARE")
    return batch.marked("TIMES") and roles.spare.has("PLAN", "POWER")
