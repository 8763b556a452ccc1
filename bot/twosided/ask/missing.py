"""Questions that want a result but leave out the flips. They are asked for them, whatever card their words match."""

import re

from twosided.ask.doubts import ABOUT_FAIRNESS
from twosided.ask.grammar import Tokens, pattern

_ABOUT_MY_COIN = pattern(
    """CALCULATE [^STOP]{0,6} COIN | (?<! OF ) TEST [CLAIM GIVEN]? COIN (?= IS | STOP | $ )
    | (?: ^ | STOP ) [IS GOT] COIN [FAIR BIASED]
    | [GOT FLIPPED] [^STOP]{0,6} [SIDE MAJORITY] .{0,5} [FAIR BIASED] | EDGE .{0,4} [FAIR BIASED]
    | [SIDE TALLY MAJORITY] word{0,3} (?: [COMMA STOP] IS? | IS ) COIN? [FAIR BIASED TEST] WITH? STOP{0,3} $
    | ALIKE DATA UNTIL"""
)
_FROM_UNSEEN_FLIPS = pattern(
    """GIVEN [FLIPS DATA] [^STOP]{0,6} CHANCE TALLY? links SIDE | [CHANCE PREDICT] TALLY [^STOP]{0,3} [GIVEN OF] DATA
    | BIASED COIN [^STOP]{0,4} SIDE TALLY STOP? $ | TALLY STOP IS COIN [FAIR BIASED] STOP? $"""
)
_OPENS_WITH_AN_ORDER = pattern("^ word? CALCULATE")
_REPORT = pattern("GOT [^STOP COMMA]{0,4} SIDE | SIDE GOT | ^ word? MORE SIDE THAN SIDE")
_ASKS_FOR_A_VERDICT = pattern(
    "(?: [FAIR BIASED TEST] | IS COIN word | COIN IS word | [ROUGHLY BIASED] COIN ) STOP{0,3} $"
)
_MORE_TO_IT = ("BITS", "EXPERIMENT", "WHY", "HOW", "PLAN", "RATE", "DETECT", "POWER")
_MY_COIN = re.compile(r"\b(?:my|our|this) (?:coin|quarter|penny|data|flips|results|experiment)\b", re.IGNORECASE)
_QUESTION_WORD = re.compile(r"\b(?:what'?s?|which|when|is|are|does|do|can|should|if|so|right)\b", re.IGNORECASE)
_STATISTIC = r"(?:p[ -]?val(?:ue)?|bayes factor|posterior(?: mean)?|(?:\d\d% )?(?:\w+ interval|ci)|z[ -]?score)"
_WANTS = r"\b(?:what'?s|what is|get|compute|calculate|find|give me|gimme|work out|need|tell me)"
_WANTS_A_STATISTIC = re.compile(rf"{_WANTS} (?:the|a) {_STATISTIC}\W*$", re.IGNORECASE)
_WANTS_ITS_OWN = re.compile(
    rf"{_WANTS} my {_STATISTIC}\b|^(?:can you )?test my coin\b"
    rf"|{_WANTS} (?:the |a )?{_STATISTIC} (?:for|of|from|on) (?:my|our|these|those|this|that|the flips)\b"
    r"|\b(?:run (?:the|a) test|test (?:it|this|that|them)|do (?:i|we) reject(?: the null)?)\W*$"
    r"|^run (?:the|a) test\b",
    re.IGNORECASE,
)


def lacks_its_flips(text: str, tokens: Tokens) -> bool:
    """`is my coin fair?`, or `what's my p-value?`"""
    is_countless = not any(tally.has_outcome for tally in tokens.every("TALLY"))
    if is_countless and tokens.has("TALLY") and _WANTS_A_STATISTIC.search(text) and not tokens.has("BITS"):
        return True
    if is_countless and not tokens.has(*_MORE_TO_IT):
        is_an_order = not _QUESTION_WORD.search(text) or tokens.find(_OPENS_WITH_AN_ORDER)
        is_ordered = is_an_order and _MY_COIN.search(text) and tokens.has(*ABOUT_FAIRNESS)
        is_its_own = _WANTS_ITS_OWN.search(text)
        if (is_ordered and not tokens.has("VERSUS", "COMPARE")) or is_its_own or tokens.find(_FROM_UNSEEN_FLIPS):
            return True
    has_counts = any(not tally.is_rate and (tally.has_outcome or tally.total != 2) for tally in tokens.every("TALLY"))
    return not has_counts and not tokens.has(*_MORE_TO_IT) and bool(tokens.find(_ABOUT_MY_COIN))


def lacks_its_total(words: Tokens, tokens: Tokens) -> bool:
    """`65% of my flips were heads, is it rigged?` reports flips and wants a verdict on them."""
    is_reported = bool(words.find(_REPORT)) and not words.has("GIVEN", "WHY", "HOW", "PVALUE", "PLAN", "FALLACY")
    return is_reported and tokens.has("TALLY", "RATE", "MAJORITY") and bool(words.find(_ASKS_FOR_A_VERDICT))
