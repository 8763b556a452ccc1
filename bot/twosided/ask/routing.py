"""Tells a calculation from a question about an idea. `words` are the tokens before any rule, and `tokens` after."""

import re

from twosided.ask.doubts import ABOUT_FAIRNESS
from twosided.ask.grammar import Tokens, pattern

ABOUT_COINS = ("SIDE", "COIN", "COINS", "FLIPS", "FLIPPED")
_TECHNICAL = ("SEQUENCE", "BITS", "EXPERIMENT", "BINOMIAL", "CALL", "P", "POWER", "NAMEDPRIOR", "BETA", "ALPHA", "PLAN")
_WEIGHING = ("WHY", "THAN", "OR", "MORE", "LIKELIER", "ALIKE", "WHICH", "DIRECTION", "ASOFTEN", "EQUAL")
_IS_DUE = pattern("SIDE links word? DUE | DUE OF? SIDE")
_CHANCE_OF_A_SIDE = pattern("CHANCE [FAIRCOIN COIN TALLY]{0,2} links SIDE")
_IS_IT_FAIR = pattern("FAIR (?! [WORD PLURAL UNIT LABEL] )")
_OPEN_QUESTION = re.compile(r"\W*(?:(?:so|but|ok|wait)\W+)*(?:why|who|what|how come)", re.IGNORECASE)
_FIRST_PERSON = re.compile(r"\b(?:i|ive|my|we|our)\b", re.IGNORECASE)
_MEANING = re.compile(
    r"""\b(?: what\ does\ (?!(?:it|that|this|the|my)\b) [a-z\ -]{1,40}\ mean\b
    | what\ does\ it\ mean\ (?:when\ they|to\ say)
    | what(?:'?s|(?:\ even)?\ is)\ an?\ [a-z\ -]{1,30}[,?] | as\ (?:an|the)\ example | explain\ what\ an?\b
    | define\ (?![pxn]\b) | teach\ me | how\ does\ an?\ [a-z\ -]{1,30}\ work\b
    | difference\ between\ (?!(?:the|my|these|coin|heads|tails)\b) [a-z\ -]{1,30}\ and\ [a-z] )""",
    re.IGNORECASE | re.VERBOSE,
)
_WHAT_IS = re.compile(r"\W*what(?:'?s|(?: even)? is) an? [a-z-]+(?: [a-z-]+)?(?=,)", re.IGNORECASE)
_MOST_WORDS_IN_A_SUM = 3


def term_asked(text: str) -> str:
    """`what is a prior, and how can I have one before any flips?` is first of all about priors."""
    found = _WHAT_IS.match(text)
    return found[0] if found else ""


def asks_for_a_meaning(text: str, words: Tokens) -> bool:
    """Any flips are then only an example, as in `what does likelihood mean, say for 7 heads in 10?`"""
    return words.has("IDEA") or bool(_MEANING.search(text))


def _asks_why(words: Tokens) -> bool:
    return words.has("HOW") or any(word.text in ("why", "how come", "explain") for word in words.only("WHY"))


def is_explicit(tokens: Tokens) -> bool:
    """Whether the counts of some flips are all given: a side and a total, both sides, or the flips in order."""
    tallies = [tally for tally in tokens.every("TALLY") if not tally.is_rate]
    given = {side for tally in tallies for side in tally.counts if side}
    given |= {"total" for tally in tallies if tally.total}
    return len(given) > 1 or any(tally.order or tally.is_run for tally in tallies) or tokens.has("BITS")


def only_reports_flips(words: Tokens, tokens: Tokens) -> bool:
    """Exact counts with no question about an idea never get a card, whatever their small talk matches."""
    counts = Tokens(token for token in tokens.only("TALLY") if not (token.value.order or token.value.is_run))
    asks_of_an_idea = words.has("WHY", "HOW", "FALLACY", "LIKELIER") or bool(tokens.find(_IS_DUE))
    is_argued = words.has("NOT", "COMPARE") and words.has("WORD", "PLURAL")
    is_argued &= not words.has("GOT", "FLIPPED", "FAIR", "BIASED", "TEST")
    is_complete = is_explicit(counts) or (words.has("SIDE") and any(tally.is_whole for tally in counts.every("TALLY")))
    return is_complete and not asks_of_an_idea and not is_argued


def is_about_an_idea(text: str, words: Tokens, tokens: Tokens) -> bool:
    """There are no flips, or they only set the scene, as in `after 5 heads, is tails due?`"""
    tallies = tokens.every("TALLY")
    orders = [tally for tally in tallies if tally.order]
    if not orders and not words.has("NUMBER", "SHARE", "BITS", "OFTEN", "DOZEN", "EXPERIMENT"):
        is_plain = tokens.find(_CHANCE_OF_A_SIDE) and not words.has("WORD", "PLURAL", "GOT", "ROW", "RUN")
        is_plain = is_plain and (words.has("FAIR") or not words.has("GIVEN", "NEXT"))
        return not (is_plain or (words.has("CHANCE") and words.has("UNKNOWN"))) or words.has("WHY")
    is_seen = _FIRST_PERSON.search(text) or any(tally.total or tally.order for tally in tallies)
    if (
        _OPEN_QUESTION.match(text)
        and not is_seen
        and not words.has("CHANCE", "PLAN", "DETECT", "POWER", *ABOUT_FAIRNESS)
    ):
        return True
    if len(orders) > 1 and tokens.has(*_WEIGHING):
        return not tokens.has("COMPARE", "NEXT") and len({len(tally.order) for tally in orders}) == 1
    is_reported = words.has("GOT", "FLIPPED") or len([tally for tally in tallies if tally.is_whole]) > 1
    is_reported |= sum(bool(tally.total) for tally in tallies) > 1 and sum(tally.has_outcome for tally in tallies) > 1
    wants_a_result = words.has("FAIR", "BIASED", "TEST", "CHANCE", "PREDICT", "NEXT", "PLAN", "POWER", "NULL")
    is_argued = words.has("COMPARE", "NOT", "HOW") and len(words.only("WORD", "PLURAL")) > 1
    if is_argued and not is_reported and not wants_a_result:  # `3 heads in 3 makes tails impossible, isn't that silly?`
        return not tokens.has("LEVEL", "NAMEDPRIOR", "INTERVAL", "TAIL", "CALCULATE", "RATE") and not words.has("SHARE")
    if tokens.has(*ABOUT_FAIRNESS):
        return False
    is_imagined_share = any(tally.is_rate for tally in tallies) and not words.has("GOT", "CHANCE", "PLAN", "POWER")
    expects_a_turn = tokens.has("LIKELIER", "DUE") and any(tally.is_run or tally.order for tally in tallies)
    is_imagined_share &= not any(tally.is_whole for tally in tallies)
    return tokens.has("FALLACY") or bool(tokens.find(_IS_DUE)) or expects_a_turn or is_imagined_share


def may_be_about_an_idea(words: Tokens, tokens: Tokens) -> bool:
    """Whether a question with too little to calculate should get a card, and not a request for the rest."""
    has_counts = any(tally.has_outcome and tally.marked("SIDE", "VARIABLE") for tally in tokens.every("TALLY"))
    wants_a_number = words.has("CHANCE") and words.has("SIDE", "ROW")
    wants_a_verdict = (has_counts or words.has("SIDE", "GOT", "FLIPPED")) and words.has("FAIR", "BIASED", "TEST")
    quotes_a_p_value = not has_counts and any(rate.could_be_a_p_value for rate in tokens.every("RATE"))
    has_loose_counts = tokens.has("UNSURE") or len([each for each in tokens.every("NUMBER") if each > 2]) > 1
    if has_loose_counts and words.has("SIDE") and not _asks_why(words):
        return False
    if words.has("WHY", "HOW") or (quotes_a_p_value and not wants_a_number):
        return True
    if not (has_counts or wants_a_number or words.has("GOT", "FLIPPED", "NAMEDPRIOR")):
        return True
    is_wordy = words.has("THAN", "LIKELIER", "UNTIL") or len(words.only("WORD", "PLURAL")) > _MOST_WORDS_IN_A_SUM
    return is_wordy and not wants_a_number and not wants_a_verdict


def is_about_flips(words: Tokens, tokens: Tokens) -> bool:
    """`12/20` alone is flips, but not among words about something else."""
    is_technical = any(word.text != "b" for word in words.only(*_TECHNICAL))  # more often a grade than a binomial
    if is_technical or words.has(*ABOUT_COINS, *set(ABOUT_FAIRNESS) - {"TEST", "FAIR"}) or words.find(_IS_IT_FAIR):
        return True
    others = words.only("WORD", "PLURAL", "LABEL", "UNIT", "PERCENT", "PROPORTION")
    return len(others) <= _MOST_WORDS_IN_A_SUM * words.has("TEST", "COMPARE", "VERSUS", "CHANCE", "UNEQUAL")
