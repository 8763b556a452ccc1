"""Events in future flips, as people type them."""

import re
from typing import Literal

from twosided.core import limits
from twosided.core.coins import CountEvent, Event, PatternEvent, RunEvent, SequenceEvent
from twosided.core.errors import Ambiguous, Refusal
from twosided.core.markup import counted, quote
from twosided.parsing.flips import read_order
from twosided.parsing.numbers import COUNT, phrase, read_count

SUGGESTIONS = (
    "H",
    "HH",
    "HHT",
    "exactly 5 heads in 10",
    "at least 7 heads in 10",
    "at most 3 tails in 10",
    "between 45 and 55 heads in 100",
    "run of 5 heads in 20",
    "run of 6 alike in 100",
    "HTH within 10",
    "first head on flip 4",
)
_EXAMPLES = "Try `HH`, `at least 7 heads in 10`, `run of 5 alike in 20` or `HTH within 10`."

_SIDE = r" ?(?P<side>heads?|tails?|h|t)"
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_TRY = r"(?:flips?|toss(?:es)?|throws?|trials?|try|tries|attempts?|rolls?|shots?|one)"
_WAIT = (
    r"(?:the )?(?:first|1st) (?P<side>heads?|tails?) (?:(?:is|comes|occurs) )?(?P<when>on|at|by|within|after) "
    rf"(?:the )?(?:first (?=\d))?(?:{_TRY} )?(?P<at>{COUNT}|{'|'.join(_ORDINALS)})(?:st|nd|rd|th)?(?: {_TRY})?"
)
_UNIT = r"(?: (?:coin )?(?:flips?|toss(?:es)?|throws?|trials?|tries|coins?))?"
_SPAN = rf" ?(?:in|within|out of|of|/) ?(?:the )?(?:next )?(?P<flips>{COUNT}){_UNIT}"
_RUN_SIDE = r" ?(?P<side>heads?|tails?|h|t|alike|(?:of )?the same)"
_RELATIONS = {
    "exactly": "exactly",
    "=": "exactly",
    "at least": "at least",
    "atleast": "at least",
    ">=": "at least",
    "≥": "at least",
    "or more": "at least",
    "+": "at least",
    "no fewer than": "at least",
    "at most": "at most",
    "<=": "at most",
    "≤": "at most",
    "or fewer": "at most",
    "up to": "at most",
    "or less": "at most",
    "no more than": "at most",
    "more than": "more than",
    "over": "more than",
    ">": "more than",
    "fewer than": "fewer than",
    "less than": "fewer than",
    "under": "fewer than",
    "<": "fewer than",
}
_RELATION = rf"(?P<relation>{'|'.join(map(re.escape, _RELATIONS))})"
_COUNTS = (
    rf"{_RELATION}? ?(?P<count>{COUNT}){_SIDE}{_SPAN}",
    rf"(?P<count>{COUNT}) ?{_RELATION}{_SIDE}{_SPAN}",
    rf"(?P<count>{COUNT}){_SIDE} {_RELATION}{_SPAN}",
    rf"{_RELATION}? ?(?P<count>{COUNT}){_SPAN}{_SIDE}",
)
_BETWEEN = rf"(?:between |from )?(?P<low>{COUNT}) ?(?:and|to|-) ?(?P<high>{COUNT}){_SIDE}{_SPAN}"
_RUNS = (
    rf"(?:a )?(?:run|streak) of (?:at least )?(?P<length>{COUNT}){_RUN_SIDE}{_SPAN}",
    rf"(?:at least )?(?P<length>{COUNT}){_RUN_SIDE} in a row(?:{_SPAN})?",
)
_LONGEST = 200
_NUMBER_WORDS = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
]
_NUMBER_WORD = re.compile(rf"\b({'|'.join(_NUMBER_WORDS)}|no(?= heads| tails))\b")

Side = Literal["heads", "tails"]


def read_event(text: str) -> Event:
    typed = re.sub(r"\bfailures?\b", "tails", re.sub(r"\bsuccess(es)?\b", "heads", phrase(text).rstrip(".?")))
    typed = _NUMBER_WORD.sub(lambda word: str(_NUMBER_WORDS.index(word[0].replace("no", "zero"))), typed)
    if found := _match(typed, _WAIT):
        return _wait(found)
    if _match(typed, *(pattern.replace(_SIDE, "") for pattern in (*_COUNTS[:2], _BETWEEN))):  # at least 7 in 10
        typed = re.sub(f"{_SPAN}$", r" heads\g<0>", typed)
    if either := re.search(
        r"(?<=[hts]) ?([/|]|\bor\b|(?<=[ht]{2}),(?= ?[ht]{2})|\band\b(?=.* (?:with)?in )) ?(?=[ht])", typed
    ):
        raise Refusal(f"I take one event at a time, and {quote(either[1])} may mean a choice. {_EXAMPLES}")
    if found := _match(typed, rf"(?P<length>{COUNT}){_SIDE}"):
        return count_event("exactly", count := read_count(found["length"]), count, _side(found))
    if not re.search(r"\d", typed):
        return checked(SequenceEvent(read_order(typed, _EXAMPLES)))
    if found := _match(typed, *_COUNTS):
        count, flips, side = read_count(found["count"]), read_count(found["flips"]), _side(found)
        if not found["relation"] and 0 < count < flips:
            readings = [f"{relation} {count} {side} in {flips}" for relation in ("exactly", "at least")]
            raise _which(readings)
        return count_event(_RELATIONS[found["relation"] or "exactly"], count, flips, side)
    if found := _match(typed, _BETWEEN):
        low, high, flips = (read_count(found[name]) for name in ("low", "high", "flips"))
        return checked(CountEvent(low, high, flips, _side(found)))
    if found := _match(typed, *_RUNS):
        length, flips = read_count(found["length"]), read_count(found["flips"] or found["length"])
        is_alike = found["side"].endswith(("alike", "same"))
        return checked(RunEvent(length, flips, "alike" if is_alike else _side(found)))
    if found := _match(typed, rf"(?:a )?(?:run|streak) of (?P<length>{COUNT}){_SPAN}"):
        readings = [f"run of {found['length']} {side} in {found['flips']}" for side in ("heads", "alike")]
        raise _which(readings)
    if found := _match(typed, rf"(?P<pattern>[^\d]+?){_SPAN}"):
        return checked(PatternEvent(read_order(found["pattern"], _EXAMPLES), read_count(found["flips"])))
    raise Refusal(f"I can't read the event {quote(text)}. {_EXAMPLES}")


def _wait(found: re.Match[str]) -> Event:
    """When the first of a side comes."""
    at, side = _ORDINALS.index(found["at"]) + 1 if found["at"] in _ORDINALS else read_count(found["at"]), _side(found)
    if found["when"] not in ("on", "at"):
        return count_event("exactly", 0, at, side) if found["when"] == "after" else count_event("at least", 1, at, side)
    checked(RunEvent(1, at))  # for its limit, before the order is spelt out
    return SequenceEvent("T" * (at - 1) + "H" if side == "heads" else "H" * (at - 1) + "T")


def count_event(relation: str, count: int, flips: int, side: Side = "heads") -> Event:
    """`relation` is `exactly`, `at least`, `at most`, `more than` or `fewer than`."""
    low, high = {
        "exactly": (count, count),
        "at least": (count, max(count, flips)),
        "more than": (count + 1, max(count + 1, flips)),
        "at most": (0, count),
        "fewer than": (0, count - 1),
    }[relation]
    return checked(CountEvent(low, high, flips, side))


def checked(event: Event) -> Event:
    """The event, if it makes sense and is within the limits."""
    most = limits.FUTURE_FLIPS_COUNTED if isinstance(event, CountEvent) else limits.FUTURE_FLIPS
    if event.flips > most:
        raise Refusal(f"For that kind of event the limit is {most:,} future flips.")
    if event.flips < 1:
        raise Refusal(f"An event needs at least one flip. {_EXAMPLES}")
    span = counted(event.flips, "flip")
    match event:
        case CountEvent(low, high) if low < 0 or high < 0:
            raise Refusal("A count can't be below zero.")
        case CountEvent(low, high) if low > high:
            raise Refusal(f"Put the smaller count first: `between {high} and {low} {event.side} in {event.flips}`.")
        case CountEvent(_, high, flips, side) if high > flips:
            raise Refusal(f"There can't be {high:,} {side} in {span}.")
        case RunEvent(length, flips) if not 1 <= length <= flips:
            raise Refusal(f"There can't be a run of {length:,} in {span}.")
        case PatternEvent(pattern, flips) if len(pattern) > flips:
            raise Refusal(f"A pattern of {len(pattern):,} flips can't turn up in {span}.")
        case PatternEvent(pattern) if len(pattern) > limits.PATTERN:
            raise Refusal(f"The limit on a pattern to look for is {limits.PATTERN} flips.")
    return event


def _which(readings: list[str]) -> Ambiguous:
    return Ambiguous(f"Do you mean `{readings[0]}` or `{readings[1]}`?", {each: each for each in readings})


def _match(text: str, *patterns: str) -> re.Match[str] | None:
    matches = (re.fullmatch(pattern, text, re.ASCII) for pattern in patterns if len(text) <= _LONGEST)
    return next(filter(None, matches), None)


def _side(found: re.Match[str]) -> Side:
    return "heads" if found["side"].startswith("h") else "tails"
