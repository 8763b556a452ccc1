"""Whether a question asks for a percentage, a chance or a plain number. Only its wording is read, never its key."""

import re
from functools import lru_cache
from typing import Literal

Wanted = Literal["percentage", "chance", "number"]

_PERCENT = r"(?:percent(?:age)?s?|per cent)\b"
_INSTRUCTIONS: dict[Wanted, str] = {
    "chance": r"\b(?:as|with) a (?:decimal|proportion|fraction)\b(?! point| place)",
    "percentage": rf"\b(?:as a|in|how many|how much|what|nearest(?: whole)?) (?:{_PERCENT}|%)|\(%\)|[_…] ?%",
}
_ASKING = re.compile(r"\b(?:what|how|which|find|calculate|compute|estimate|give|determine|enter|work out)\b")
_THING_ASKED_FOR = re.compile(
    rf"\b(?:(?P<percentage>{_PERCENT})"
    r"|(?P<chance>(?:chance|probability|likely|proportion|share|fraction|p-?value|power|sensitivity|specificity)\b)"
    r"|(?P<number>(?:many|number|count|size|odds|factor|ratio|deviation|error|variance|mean|z|statistic)\b))"
)


@lru_cache(maxsize=1024)
def wanted_by(stem: str) -> Wanted:
    sentences = re.split(r"(?<=[.?!])\s|\n", stem.lower())
    questions = [at for at, each in enumerate(sentences) if each.rstrip().endswith("?")]
    orders = [at for at, each in enumerate(sentences) if _ASKING.search(each)]
    ending = " ".join(sentences[(questions[-1:] or orders or [-1])[0] :])
    for wanted, instruction in _INSTRUCTIONS.items():
        if re.search(instruction, ending):
            return wanted
    opening = _ASKING.search(ending)
    thing = _THING_ASKED_FOR.search(ending, opening.end() if opening else 0)
    return "number" if not thing or thing["number"] else "chance" if thing["chance"] else "percentage"
