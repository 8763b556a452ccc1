"""Default-deny guards: a word that the reading did not use is a doubt, unless it is known to do no harm there."""

from collections.abc import Iterator

from twosided.reading.ask.doubts import ABOUT_FAIRNESS
from twosided.reading.ask.grammar import Token, Tokens, pattern
from twosided.reading.ask.roles import Roles
from twosided.reading.ask.vocabulary import HARMLESS, PEOPLE, WEIGHTY
from twosided.requests.base import Request
from twosided.requests.coin import ChanceRequest, CompareRequest, FairnessRequest, PlanRequest, PredictRequest

# The tags that may be left over, in any calculation and in each kind.
_ALWAYS = """WORD PLURAL LETTER NUMBER SHARE ASIDE LABEL UNIT MONTH MONEY ONEXAM STOP COMMA DASH EQUALS IS GOT OF OUTOF
    OVER TO AND OR WITH GIVEN NOT ANY ALL SORRY ROUGHLY WHY HOW DUE COIN COINS FLIPS FLIPPED TIMES SIDE VARIABLE TOTAL P
    BINOMIAL CALCULATE CLAIM CHANCE FAIR FAIRCOIN BIASED RATE DETECT ESTIMATE TEST SURE UNKNOWN UNTIL PVALUE AGAIN
    INORDER"""
_WITH_FLIPS = "BITS KEY EXPERIMENT DATA POOL THEN FIRST REST ANOTHER VERSUS RANDOM PREDICT EITHERSIDE STOPPED"
_MAY_BE_LEFT = {
    kind: frozenset(f"{_ALWAYS} {tags}".split())
    for kind, tags in {
        FairnessRequest: f"""{_WITH_FLIPS} LEVEL ALPHA INTERVAL NAMEDPRIOR PRIOR STRONG NULL RIVAL TAIL ONESIDED LEANING
            EXPECTED MAJORITY RUN ROW RELATION COMPARE WHICH UNEQUAL VAGUE BOTH EXPECT NONE OTHER PLUS TOWARDS
            FALLACY""",
        PredictRequest: f"{_WITH_FLIPS} NAMEDPRIOR PRIOR MORE RUN ANYORDER PLUS OTHER",
        ChanceRequest: "CUMULATIVE ANYORDER NONE EACH",
        CompareRequest: f"""{_WITH_FLIPS} OTHER COMPARE WHICH THAN MORE DIRECTION LIKELIER ALIKE UNEQUAL RELATION BOTH
            TOWARDS""",
        PlanRequest: "PLAN POWER LEVEL NULL VERSUS WHICH LEANING TAIL DATA RELATION",
    }.items()
}
# A setting that is spoken of must be given, or the default would pass for the one that was meant.
_GIVEN_BY = {
    **dict.fromkeys(("prior", "priors"), ("NAMEDPRIOR",)),
    **dict.fromkeys(("claim", "claimed", "advertised"), ("RATE", "SHARE", "FAIR", "FAIRCOIN", "BIASED", "LEANING")),
}
_CAN_NAME_A_SIDE = ("RATE", "NULL", "NOT", "LEVEL", "TAIL", "INTERVAL", "ESTIMATE", "P")
_ASKS_FOR_A_TEST = (*ABOUT_FAIRNESS, "FAIRCOIN", "RATE", "ESTIMATE", "CALCULATE", "P", "NAMEDPRIOR")
_SAFE = HARMLESS | PEOPLE
_BESIDE_A_TALLY = pattern("(?<= TALLY ) word | word (?= TALLY )")
_SENTENCE = pattern("[^STOP]+")
_CLAUSE = pattern("[^STOP COMMA]+")


def leftovers(roles: Roles, request: Request) -> Iterator[str]:
    tokens, spare = roles.tokens, roles.spare
    yield from (token.text for token in spare if token.tag not in _MAY_BE_LEFT[type(request)])
    yield from (token.text for token in tokens if token.text in WEIGHTY)
    if roles.event and not roles.event.order:
        yield from (token.text for token in spare.only("INORDER"))
    if not all(len(batch.counts) == 2 for batch in roles.batches):
        yield from (token.text for token in spare.only("REST"))
    if len(roles.batches) == 1:
        yield from (token.text for token in spare.only("PLUS"))
    if isinstance(request, PredictRequest):  # flips of one coin say nothing of another
        yield from (token.text for token in spare.only("OTHER") if token.text.endswith("coin"))
        if not spare.has("UNKNOWN", "NAMEDPRIOR"):  # if it is known to be fair, its past flips do not matter
            yield from (token.text for token in spare.only("FAIR"))
        if len(roles.batches) == 1 and roles.event and not roles.event.marked("NEXT", "MORE", "ANOTHER"):
            yield from (token.text for token in spare.only("POOL", "TOTAL"))  # the event may take in the past flips
    if isinstance(request, FairnessRequest):
        if all("" not in batch.counts for batch in roles.batches) and not spare.has(*_CAN_NAME_A_SIDE):
            yield from (token.text for token in spare.only("SIDE"))
        if spare.has("CHANCE"):
            yield from (token.text for token in tokens.only("TALLY") if token.value.marked("NEXT"))
    for token in spare:
        if token.text in _GIVEN_BY and not (tokens.has(*_GIVEN_BY[token.text]) or roles.rates):
            yield token.text
    yield from (token.text for token in _open_to_doubt(roles, request) if _is_unknown(token))


def _is_unknown(token: Token) -> bool:
    stems = {token.text, token.text.removesuffix("s")}
    return token.tag in ("WORD", "PLURAL") and stems.isdisjoint(_SAFE)


def _open_to_doubt(roles: Roles, request: Request) -> Iterator[Token]:
    """The more that a reading takes for granted, the further from the flips an unknown word can upset it."""
    tokens = roles.tokens
    yield from (tokens[found.start()] for found in _BESIDE_A_TALLY.finditer(tokens.shape))
    if isinstance(request, ChanceRequest) and not tokens.has("FAIR", "FAIRCOIN", "RATE") and not roles.rates:
        reach = _SENTENCE
    elif isinstance(request, FairnessRequest) and not tokens.has(*_ASKS_FOR_A_TEST):
        reach = _CLAUSE
    elif any("" in batch.counts for batch in roles.batches) and not tokens.has("SIDE"):
        reach = _CLAUSE
    else:
        return
    for found in reach.finditer(tokens.shape):
        if (stretch := Tokens(tokens[found.start() : found.end()])).has("TALLY"):
            yield from stretch
