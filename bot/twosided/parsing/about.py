"""What a problem is about, and text that is typed or shown in its nouns."""

import re
from collections.abc import Callable

from twosided.core import limits
from twosided.core.coins import COINS, About
from twosided.core.errors import Refusal
from twosided.core.markup import escape, quote
from twosided.parsing.numbers import tidy

UNNAMED_TRIALS = "trials"
_EXAMPLE = "Say what is counted, and among what: `recoveries of patients`."
_JOINTS = (" out of ", " among ", " amongst ", " of ", " in ", " per ", "/", ",")
"""The surest first, since a noun can have an "of" or an "in" inside it."""


def read_about(text: str) -> About:
    typed = " ".join("".join(char if char.isprintable() else " " for char in tidy(text[:500])).split())
    joints = (found for joint in _JOINTS for found in reversed([*re.finditer(joint, typed, re.IGNORECASE)]))
    joint = next(joints, None)
    heads, flips = (typed[: joint.start()].strip(), typed[joint.end() :].strip()) if joint else (typed, UNNAMED_TRIALS)
    if not all(any(map(str.isalpha, noun)) for noun in (heads, flips)):
        raise Refusal(f"I can't read {quote(text)} as what the problem is about. {_EXAMPLE}")
    for noun in (heads, flips):
        if len(noun.split()) > limits.NOUN_WORDS or len(noun) > limits.NOUN_LETTERS:
            most = f"{limits.NOUN_WORDS} words and {limits.NOUN_LETTERS} letters"
            raise Refusal(f"{quote(noun)} is past the limit of {most} for a name. {_EXAMPLE}")
    is_coin = heads.lower() == "heads" and re.fullmatch("(coin )?(flips|tosses|spins|trials)", flips.lower())
    return COINS if is_coin else About(heads, flips)


def as_coins(text: str, about: About) -> str:
    """`at least 7 recoveries in 10 patients`, as it would be said of a coin."""
    for side in sorted(("heads", "flips", "tails"), key=lambda side: -len(getattr(about, side))):
        stems = (re.sub(r"(?<=\w{3})(ies|es|s)$", "", word) for word in getattr(about, side).split())
        forms = " +".join(f"{re.escape(stem)}(?:ies|es|ie|[sye])?" for stem in stems)
        text = re.sub(rf"(?<=[\s\d])(?:{forms})(?!\w)", side, text, flags=re.IGNORECASE)
    return text


def in_own_words(markdown: str, about: About, escaped: Callable[[str], str] = escape) -> str:
    """A message about coins, in the problem's nouns. What is in code spans is left as it is to be typed."""
    if about == COINS:
        return markdown
    nouns = {"heads": about.heads, "tails": about.tails, "flips": about.flips}
    nouns |= {"head": "success", "tail": "failure", "flip": "trial", "coin": "value", "coins": "values"}
    words = rf"```[\s\S]*?```|`[^`]*`|(?<!The )\b({'|'.join(nouns)})\b"
    return re.sub(words, lambda found: escaped(nouns[found[1]]) if found[1] else found[0], markdown)
