"""Default-deny guards: a word that the reading did not use is a doubt, unless it is known to do no harm there."""

from collections.abc import Iterator

from twosided.analyses.chance.request import ChanceRequest
from twosided.analyses.compare.request import CompareRequest
from twosided.analyses.plan.request import PlanRequest
from twosided.analyses.predict.request import PredictRequest
from twosided.analyses.test.request import TestRequest
from twosided.ask.doubts import ABOUT_FAIRNESS
from twosided.ask.grammar import Token, Tokens, pattern
from twosided.ask.roles import Roles
from twosided.ask.tallies import Tally
from twosided.ask.vocabulary import HARMLESS, PEOPLE, UNSETTLING, WEIGHTY
from twosided.core.coins import HALF
from twosided.core.request import Request

# The tags that may be left over, in any calculation and in each kind.
_ALWAYS = """WORD PLURAL LETTER NUMBER SHARE ASIDE LABEL UNIT MONTH MONEY ONEXAM STOP COMMA DASH EQUALS IS GOT OF OUTOF
    OVER TO AND OR WITH GIVEN NOT ANY ALL SORRY ROUGHLY WHY HOW DUE COIN COINS FLIPS FLIPPED TIMES SIDE VARIABLE TOTAL P
    BINOMIAL CALCULATE CLAIM CHANCE FAIR FAIRCOIN BIASED RATE DETECT ESTIMATE SURE UNKNOWN UNTIL PVALUE AGAIN
    INORDER"""
_WITH_FLIPS = "BITS KEY EXPERIMENT DATA POOL THEN FIRST REST ANOTHER VERSUS RANDOM PREDICT EITHERSIDE STOPPED TEST"
_MAY_BE_LEFT = {
    kind: frozenset(f"{_ALWAYS} {tags}".split())
    for kind, tags in {
        TestRequest: f"""{_WITH_FLIPS} LEVEL ALPHA INTERVAL NAMEDPRIOR PRIOR STRONG NULL RIVAL TAIL ONESIDED LEANING
            EXPECTED MAJORITY RUN ROW RELATION COMPARE WHICH UNEQUAL VAGUE BOTH EXPECT NONE OTHER PLUS TOWARDS
            FALLACY""",
        PredictRequest: f"{_WITH_FLIPS} NAMEDPRIOR PRIOR STRONG MORE RUN ANYORDER PLUS OTHER EXPECT",
        ChanceRequest: "CUMULATIVE ANYORDER NONE EACH EITHERSIDE",
        CompareRequest: f"""{_WITH_FLIPS} OTHER COMPARE WHICH THAN MORE DIRECTION LIKELIER ALIKE UNEQUAL RELATION BOTH
            TOWARDS NULL""",
        PlanRequest: "PLAN POWER TEST LEVEL NULL VERSUS WHICH LEANING TAIL DATA RELATION EXPECT",
    }.items()
}
# A setting that is spoken of must be given, or the default would pass for the one that was meant.
_GIVEN_BY = {
    **dict.fromkeys(("prior", "priors", "a priori"), ("NAMEDPRIOR",)),
    **dict.fromkeys(("claim", "claimed", "advertised"), ("RATE", "SHARE", "FAIR", "FAIRCOIN", "BIASED", "LEANING")),
}
_CAN_NAME_A_SIDE = ("RATE", "NULL", "NOT", "LEVEL", "TAIL", "INTERVAL", "ESTIMATE", "P")
_ASKS_FOR_A_TEST = (*ABOUT_FAIRNESS, "FAIRCOIN", "RATE", "ESTIMATE", "CALCULATE", "P", "NAMEDPRIOR", "CLAIM")
_LOPSIDED = ("thumbtack", "drawing pin", "bottle cap")
_SAFE = HARMLESS | PEOPLE
_BESIDE_A_TALLY = pattern("(?<= TALLY ) word | word (?= TALLY )")
_OUT_OF_THINGS = pattern("of NUMBER PLURAL")
_DARE = pattern("(?: ^ | STOP ) [^CHANCE STOP]*? NOT [IS FLIPS] [RELATION OVER]? [NUMBER SEQUENCE]")
_ONE_PLACE_DENIED = pattern("NOT links SIDE [FIRST THEN]")
_FROM_THE_CHANCE_ON = pattern("CHANCE [^STOP]+")
_LEAD_IN = pattern("(?<! [^STOP COMMA] ) [^STOP COMMA]* TALLY")
_CLAUSE = pattern("[^STOP COMMA]+")


def leftovers(roles: Roles, request: Request) -> Iterator[str]:
    harmless = _MAY_BE_LEFT[type(request)] - set(_unexplained(roles, request))
    left = {(token.tag, token.text): token for token in roles.spare}.values()  # each once, to keep long texts quick
    yield from (token.text for token in left if token.tag not in harmless or _matters(token, roles, request))
    yield from (token.text for token in _open_to_doubt(roles, request) if _is_unknown(token))


def hidden_by_rules(words: Tokens) -> Iterator[str]:
    """Doubts that show only in the words as typed: rules can absorb a word, and take any plural as flips."""
    yield from (word.text for word in words if word.text in WEIGHTY)
    sides = {word.text[:4] for word in words.only("SIDE")}
    if {"succ", "tail"} <= sides and "head" not in sides:
        yield "success"
    if (dare := words.find(_DARE)) and words.has("CHANCE"):  # `he bets that I can't get 8 heads. My chances?`
        yield dare.only("NOT")[-1].text
    yield from (word.text for word in words.find(_ONE_PLACE_DENIED)[:1])
    if not words.has("SIDE", "COIN", "COINS", "FLIPS", "FLIPPED"):
        yield from (word.text for word in words.find(_OUT_OF_THINGS) if _is_unknown(word))


def _unexplained(roles: Roles, request: Request) -> Iterator[str]:
    """Tags that may be left over only when the reading has something for them to be about."""
    spare, event, batches = roles.spare, roles.event, roles.batches
    if event and not event.order:
        yield "INORDER"
    if any(len(batch.counts) != 2 for batch in batches):
        yield "REST"
    if len(batches) == 1:
        yield "PLUS"
        if event and not event.marked("NEXT", "MORE", "ANOTHER"):  # the event may take in the past flips
            yield from ("POOL", "TOTAL")
    if isinstance(request, PredictRequest) and not spare.has("UNKNOWN", "NAMEDPRIOR"):
        yield "FAIR"  # if it is known to be fair, its past flips do not matter
    if isinstance(request, ChanceRequest) and not (event and event.is_run and [*event.counts] in ([""], ["alike"])):
        yield "EITHERSIDE"
    if isinstance(request, ChanceRequest) and request.bias != HALF:
        yield "FAIRCOIN"
    if _is_taken_as_fair(roles, request) and not spare.has("VARIABLE", "BINOMIAL"):
        yield "SIDE"
    if isinstance(request, TestRequest):
        if all("" not in batch.counts for batch in batches) and not spare.has(*_CAN_NAME_A_SIDE):
            yield "SIDE"
        if any(tally.marked("NEXT") for tally in roles.tokens.every("TALLY")):
            yield "CHANCE"
        if not (spare.has(*_ASKS_FOR_A_TEST, "GOT", "PRIOR") or roles.rates or any(b.marked("GOT") for b in batches)):
            yield "CHANCE"
        leader = "heads" if request.data.heads > request.data.tails else "tails"
        if not spare.has("RIVAL", "ONESIDED") and any(
            leader not in each.counts and each.is_range for each in spare.every("MAJORITY")
        ):
            yield "MAJORITY"


def _matters(token: Token, roles: Roles, request: Request) -> bool:
    if token.text in _GIVEN_BY:
        return not (roles.tokens.has(*_GIVEN_BY[token.text]) or roles.rates)
    if token.text in _LOPSIDED:
        return _is_taken_as_fair(roles, request)
    if token.text in ("need", "needs") and (event := roles.event) and not event.is_run:  # `at least` goes unsaid
        return any(not amount.relation and not amount.is_share for amount in event.counts.values())
    is_another_coin = token.tag == "OTHER" and token.text.endswith("coin")
    return is_another_coin and isinstance(request, PredictRequest)


def _is_taken_as_fair(roles: Roles, request: Request) -> bool:
    return isinstance(request, ChanceRequest) and not (roles.rates or roles.tokens.has("FAIR", "FAIRCOIN", "RATE"))


def _is_unknown(token: Token) -> bool:
    stems = {token.text, token.text.removesuffix("s")}
    return token.tag in ("WORD", "PLURAL") and stems.isdisjoint(_SAFE)


def _is_a_full_report(tally: Tally, request: Request) -> bool:
    """`12 heads in 20` leaves a word beside it little to change, so only the words known to do that are doubts."""
    is_told = (tally.is_whole and "" not in tally.counts) or (tally.marked("FLIPPED") and not tally.counts)
    if isinstance(request, PredictRequest):
        is_seen = tally.marked("GOT", "FLIPPED", "FLIPS") or len(tally.counts) == 2
        return (is_told and is_seen and not tally.is_range) or (tally.marked("NEXT") and not tally.counts)
    return is_told and isinstance(request, TestRequest | CompareRequest)


def _open_to_doubt(roles: Roles, request: Request) -> Iterator[Token]:
    """The more that a reading takes for granted, the further from the flips an unknown word can upset it."""
    tokens = roles.tokens
    for found in _BESIDE_A_TALLY.finditer(tokens.shape):
        place = found.start()
        beside = Tokens(tokens[max(0, place - 1) : place + 2]).every("TALLY")
        if tokens[place].text in UNSETTLING or not all(_is_a_full_report(tally, request) for tally in beside):
            yield tokens[place]
    is_reported = tokens.has("GOT", "COIN") or any(batch.marked("GOT", "FLIPPED") for batch in roles.batches)
    asks_nothing = isinstance(request, TestRequest) and not tokens.has(*_ASKS_FOR_A_TEST) and not is_reported
    names_no_side = any("" in batch.counts for batch in roles.batches) and not tokens.has("SIDE")
    if _is_taken_as_fair(roles, request):
        reach = _FROM_THE_CHANCE_ON
    elif names_no_side and not isinstance(request, CompareRequest):
        reach = _CLAUSE
    elif asks_nothing:
        reach = _LEAD_IN
    else:
        return
    for found in reach.finditer(tokens.shape):
        if (stretch := Tokens(tokens[found.start() : found.end()])).has("TALLY"):
            yield from stretch
