"""A question in a student's own words, turned into a request or an honest question back. Only workers import this.

The text becomes tokens, then settings and quantities, which take their roles and show the intent. Whatever asks for
no calculation is looked up among the concept cards.
"""

from typing import NoReturn

from twosided.content.concepts import titles
from twosided.errors import Refusal
from twosided.reading.ask import quantities, settings
from twosided.reading.ask.doubts import ABOUT_FAIRNESS, offer
from twosided.reading.ask.grammar import Tokens, pattern, rewrite
from twosided.reading.ask.intent import calculation
from twosided.reading.ask.roles import assign
from twosided.reading.ask.tallies import Incomplete
from twosided.reading.ask.tokens import tokenise
from twosided.reading.concepts import find_concepts
from twosided.reading.numbers import phrase
from twosided.requests.base import Request
from twosided.requests.learning import ConceptRequest

LONGEST_QUESTION = 6_000

_ABOUT_COINS = ("SIDE", "COIN", "COINS", "FLIPS", "FLIPPED")
_TECHNICAL = ("SEQUENCE", "BITS", "EXPERIMENT", "BINOMIAL", "CALL", "P", "POWER", "NAMEDPRIOR", "BETA", "ALPHA", "PLAN")
_ABOUT_MY_COIN = pattern(
    """CALCULATE [^STOP]{0,6} COIN | TEST [CLAIM GIVEN]? COIN (?= IS | STOP | $ ) | (?: ^ | STOP ) IS COIN [FAIR BIASED]
    | [GOT FLIPPED] [^STOP]{0,6} [SIDE MAJORITY] .{0,5} [FAIR BIASED] | EDGE .{0,4} [FAIR BIASED]
    | SIDE word{0,3} [COMMA STOP] IS? COIN? [FAIR BIASED] STOP{0,3} $"""
)
_IS_DUE = pattern("SIDE links word? DUE | DUE OF? SIDE")
_IS_IT_FAIR = pattern("FAIR (?! [WORD PLURAL UNIT LABEL] )")
_MOST_WORDS_IN_A_SUM = 3
_MOST_CARDS_OFFERED = 3


def read_question(text: str) -> Request:
    """Raises `Refusal` to decline, or to ask back with buttons for the likely readings."""
    if len(text) > LONGEST_QUESTION:
        raise Refusal(f"The limit on a question is {LONGEST_QUESTION:,} characters.")
    typed = phrase(text)
    for topic, title in titles().items():
        if typed in (topic, phrase(title)):
            return ConceptRequest(topic)
    words = tokenise(text)
    tokens = rewrite(words, settings.RULES)
    tokens = rewrite(tokens, quantities.rules(tokens))
    if not tokens.has("TALLY", "BITS", "EXPERIMENT", "WHY", "HOW", "PLAN") and tokens.find(_ABOUT_MY_COIN):
        _ask_back(text, words)
    if _is_about_an_idea(words, tokens) and (card := _card(text)):
        return card
    try:
        if _is_about_flips(words, tokens) and (request := calculation(assign(tokens))):
            return request
    except Incomplete:
        if _may_be_about_an_idea(words, tokens) and (card := _card(text)):
            return card
        raise
    return _card(text) or _ask_back(text, words)


def _is_about_an_idea(words: Tokens, tokens: Tokens) -> bool:
    """There are no flips, or they only set the scene, as in `after 5 heads, is tails due?`"""
    tallies = tokens.every("TALLY")
    orders = [tally for tally in tallies if tally.order]
    if not orders and not words.has("NUMBER", "SHARE", "BITS", "OFTEN", "DOZEN", "EXPERIMENT"):
        return not (words.has("CHANCE") and words.has("UNKNOWN")) or words.has("WHY")
    if len(orders) > 1 and tokens.has(
        "WHY", "THAN", "OR", "MORE", "LIKELIER", "ALIKE", "WHICH", "DIRECTION", "ASOFTEN", "EQUAL"
    ):
        return not tokens.has("COMPARE", "NEXT") and len({len(tally.order) for tally in orders}) == 1
    if tokens.has(*ABOUT_FAIRNESS):
        return False
    is_imagined_share = any(tally.is_rate for tally in tallies) and not words.has("GOT", "CHANCE", "PLAN", "POWER")
    expects_a_turn = tokens.has("LIKELIER", "DUE") and any(tally.is_run or tally.order for tally in tallies)
    is_imagined_share &= not any(tally.is_whole for tally in tallies)
    return tokens.has("FALLACY") or bool(tokens.find(_IS_DUE)) or expects_a_turn or is_imagined_share


def _may_be_about_an_idea(words: Tokens, tokens: Tokens) -> bool:
    """Whether a question with too little to calculate should get a card, and not a request for the rest."""
    has_counts = any(tally.has_outcome and tally.marked("SIDE", "VARIABLE") for tally in tokens.every("TALLY"))
    wants_a_number = words.has("CHANCE") and words.has("SIDE", "ROW")
    wants_a_verdict = (has_counts or words.has("SIDE", "GOT", "FLIPPED")) and words.has("FAIR", "BIASED", "TEST")
    if words.has("WHY", "HOW") or not (has_counts or wants_a_number or words.has("GOT", "FLIPPED", "NAMEDPRIOR")):
        return True
    is_wordy = words.has("THAN", "LIKELIER", "UNTIL") or len(words.only("WORD", "PLURAL")) > _MOST_WORDS_IN_A_SUM
    return is_wordy and not wants_a_number and not wants_a_verdict


def _is_about_flips(words: Tokens, tokens: Tokens) -> bool:
    """`12/20` alone is flips, but not among words about something else."""
    if words.has(*_ABOUT_COINS, *_TECHNICAL, *set(ABOUT_FAIRNESS) - {"TEST", "FAIR"}) or words.find(_IS_IT_FAIR):
        return True
    others = words.only("WORD", "PLURAL", "LABEL", "UNIT", "PERCENT", "PROPORTION")
    return len(others) <= 3 * words.has("TEST", "COMPARE", "VERSUS", "CHANCE", "UNEQUAL")


def _card(text: str) -> ConceptRequest | None:
    confident = (ConceptRequest(match.topic, match.misconception) for match in find_concepts(text) if match.confident)
    return next(confident, None)


def _ask_back(text: str, words: Tokens) -> NoReturn:
    matches = find_concepts(text)[:_MOST_CARDS_OFFERED]
    links = [offer(titles()[match.topic], ConceptRequest(match.topic)) for match in matches]
    if words.has(*_ABOUT_COINS) and words.has("FAIR", "BIASED", "CHANCE", "GOT", "NUMBER", "CALCULATE", "TEST"):
        raise Refusal("To work that out I need the counts. Try `12 heads in 20 flips, is it fair?`", links)
    if links:
        raise Refusal("I'm not sure what you are asking. Is it about one of these?", links)
    raise Refusal(
        "I only know about coin flips and the statistics behind them. "
        "Try `is 14 heads in 20 flips fair?` or `what is a p-value?`"
    )
