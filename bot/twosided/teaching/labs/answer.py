"""The class labs. Each has a module with a `turn` and a `reveal`, which see a student's state as a dict.

A state is stored JSON: `flips` (H and T) in every lab, with `guess` (a probability) in bag and `invented` in fake.
It holds only what its student has been shown.
"""

import json
from functools import lru_cache
from types import ModuleType

from twosided.core.answer import Answer
from twosided.core.errors import Refusal
from twosided.core.markup import quote
from twosided.teaching.labs import bag, fake, intervals, peek
from twosided.teaching.labs.cohort import Reveal
from twosided.teaching.labs.kinds import Turn

_MODULES = {"intervals": intervals, "bag": bag, "peek": peek, "fake": fake}


def _lab(kind: str) -> ModuleType:
    if kind not in _MODULES:
        raise Refusal(f"There is no lab called {quote(kind)}. The labs are {', '.join(_MODULES)}.")
    return _MODULES[kind]


def take_turn(kind: str, seed: int, student: int, state: str | None, action: str, typed: str = "") -> Turn:
    """An action that does not apply, such as `join` or a stale button, shows the student where they are."""
    saved = json.loads(state or "{}")
    text, actions = _lab(kind).turn(seed, student, saved, action, typed)
    return Turn(json.dumps(saved, separators=(",", ":")), text, actions)


def reveal(kind: str, seed: int, states: str, viewer: int | None = None) -> Answer:
    """The whole class, whose `states` are one JSON object by user id. With `viewer`, that student's private copy."""
    whole = _whole_class(kind, seed, states)
    return whole.answer if viewer is None else whole.for_student(viewer)


@lru_cache(maxsize=4)
def _whole_class(kind: str, seed: int, states: str) -> Reveal:
    whole: Reveal = _lab(kind).reveal(seed, {int(student): state for student, state in json.loads(states).items()})
    return whole


def warm_up() -> None:
    """Works out the exact long-run values."""
    for kind in _MODULES:
        reveal(kind, 0, "{}")
