"""What the headings of a teacher's spreadsheet mean."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from twosided.banks.checks import Unusable, cited
from twosided.banks.keys import Meaning, place_of

MOST_COLUMNS = 200
_RIGHT = "(?:correct|right)"
_OPTION = "(?:answer option|answer choice|option|opt|choice|answer|ans|alternative|response)"
_WRONG = f"(?:(?:wrong|incorrect|false) ?{_OPTION}?|distract[oe]r|foil)"
_KEY = f"(?:{_RIGHT} ?{_OPTION}?|answer|ans|answer key|key|solution)"
_FEEDBACK = "(?:feedback|explanation|rationale)"
_LABEL = "([a-z]|[1-9][0-9]?)"
_ROLES = {
    "question": "(?:question|item) ?(?:text|stem|wording|prompt)|stem|prompt|statement",
    "question?": "questions?|q|text|item|problem",
    "serial": "(?:(?:question|q|item|s|sl|sr) ?)?(?:no|nr|num|number|id)",
    "letter": f"(?:{_KEY} )?letter",
    "position": f"{_RIGHT} (?:{_OPTION} )?(?:number|no|position)|{_OPTION} (?:number|no|position)",
    "text": f"{_KEY} text",
    "any": f"{_KEY}s?|{_RIGHT} index",
    "value": "numeric(?:al)? (?:answer|value)|(?:correct )?value",
    "tolerance": "tolerance|tol|margin(?: of error)?|error margin|plus or minus",
    "low": "min(?:imum)?|low|lower(?: bound| limit)?",
    "high": "max(?:imum)?|high|upper(?: bound| limit)?",
    "explanation": "(?:answer )?explanation|(?:general|overall) ?feedback|rationale|reason|why|worked solution",
    "topic": "topic|category",
    "topic?": "subject|chapter|section|unit|theme",
    "kind": "(?:question |q ?)?type|kind",
    "picture": "(?:question )?(?:image|picture|figure|media)(?: link| url| file)?",
    "right feedback": f"{_RIGHT} (?:answer )?feedback|feedback (?:if |for )?{_RIGHT}",
    "wrong": f"{_WRONG}s? ?{_LABEL}?",
    "option": f"{_OPTION}s?|(?:{_OPTION} ?|a(?=[0-9]))?{_LABEL}(?: text)?",
    "wrong feedback": f"{_WRONG} ?{_LABEL} {_FEEDBACK}|{_FEEDBACK} {_WRONG} ?{_LABEL}",
    "feedback": f"feedback|{_FEEDBACK} ?(?:for |on )?(?:{_OPTION} ?)?{_LABEL}|(?:{_OPTION} ?)?{_LABEL} {_FEEDBACK}",
}
_PATTERNS = {role: re.compile(pattern) for role, pattern in _ROLES.items()}
_MEANINGS: tuple[Meaning, ...] = ("letter", "position", "text", "any")
_LISTED = ("option", "wrong", "feedback", "wrong feedback")


@dataclass
class Columns:
    """Where each part of a question is. Columns and options are numbered from 0."""

    single: dict[str, int] = field(default_factory=dict)
    listed: dict[str, dict[int, int]] = field(default_factory=lambda: {role: {} for role in _LISTED})
    """For each role that comes once per option: the option's number, and its column."""
    keys: list[tuple[Meaning, int]] = field(default_factory=list)
    serials: list[int] = field(default_factory=list)

    @property
    def used(self) -> set[int]:
        listed = (column for columns in self.listed.values() for column in columns.values())
        return {*self.single.values(), *listed, *(column for _, column in self.keys)}


@lru_cache(maxsize=1024)
def _role(heading: str) -> tuple[str, int | None]:
    """Tries the whole heading, and then without a remark such as `(optional)` or `- max 120 characters`."""
    if re.match(r"correct answer\(s\) - choose", heading.lower()):  # Kahoot's, whose keys are always positions
        return "position", None
    heading = heading.lower().replace("#", " no ").replace("±", "plus or minus").replace("+/-", "plus or minus")
    for wording in (heading, re.split(r"\(|\[| - |\n", heading)[0]):
        words = " ".join(re.findall(r"[^\W_]+", wording))
        for role, pattern in _PATTERNS.items():
            if found := pattern.fullmatch(words):
                label = next(filter(None, found.groups()), None)
                if label and (index := place_of(label)) < 26:
                    return role, index
                if not label:
                    return role, None
    return "", None


def _roles(cells: Sequence[str]) -> list[tuple[str, int | None]]:
    return [_role(cell[:100]) for cell in cells[:MOST_COLUMNS]]


def is_heading(cells: Sequence[str]) -> bool:
    roles = {role for role, _ in _roles(cells)}
    return bool(roles & {"question", "question?"} and roles & {*_MEANINGS, "value", "low"})


def read_columns(headings: Sequence[str]) -> Columns:
    """The layout of a row for which `is_heading` holds."""
    roles = _roles(headings)
    names = [role for role, _ in roles]
    columns = Columns()
    for column, (role, index) in enumerate(roles):
        if role == "feedback" and index is None and names.count(role) == 1:
            role = "explanation?"
        if role.endswith("?"):  # loose wording, which gives way to a plainer heading
            role = role[:-1]
            if role in names or (role in columns.single and role != "question"):
                continue
        if role in _LISTED:
            places = columns.listed[role]
            if role == "option" and index is not None and index > max(places, default=0) + 10:
                continue  # a column called N or P
            first = places.setdefault(len(places) if index is None else index, column)
        elif role in _MEANINGS:
            columns.keys.append((role, first := column))
        elif role == "serial":
            columns.serials.append(first := column)
        else:
            first = columns.single.setdefault(role, column) if role else column
        if first != column:
            raise Unusable(f"The headings {cited(headings[first])} and {cited(headings[column])} mean the same.")
    if columns.listed["option"] and columns.listed["wrong"]:
        raise Unusable("There are columns both for options and for wrong answers. Keep one kind.")
    return columns
