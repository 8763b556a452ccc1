"""Every button, menu and form, as a typed value that its custom_id carries, so that it still works after a restart.

Those already posted hold these routes and fields in this order. So a new field goes last, and has a default.
"""

from dataclasses import dataclass, fields
from functools import cache
from typing import Annotated, ClassVar, Literal, get_type_hints

PREFIX = "2s|"
"""Starts every custom_id of ours, so that another bot's own components are left alone."""

Id = Annotated[int, "in hexadecimal"]
HostMove = Literal["close", "revote", "hold", "next", "stop"]
Counting = Literal["", "count", "skip"]
"""What a host chose for a question that few had answered. Empty until they have been asked."""

_ROUTES: dict[str, type["Control"]] = {}


@dataclass(frozen=True)
class Control:
    route: ClassVar[str]

    def __init_subclass__(cls, route: str = "") -> None:
        if route:
            cls.route, _ROUTES[route] = route, cls

    @classmethod
    @cache
    def _layout(cls) -> dict[str, object]:
        hints = get_type_hints(cls, include_extras=True)
        return {field.name: hints[field.name] for field in fields(cls)}

    @property
    def custom_id(self) -> str:
        values = ((getattr(self, name), kind) for name, kind in self._layout().items())
        parts = ("" if value is None else f"{value:x}" if kind == Id else str(value) for value, kind in values)
        return "|".join([PREFIX + self.route, *parts])


def read_control(custom_id: str) -> Control | None:
    """None if this version has no such control. The last field takes the rest, bars and all."""
    route, _, rest = custom_id.removeprefix(PREFIX).partition("|")
    if not (control := _ROUTES.get(route)):
        return None
    layout = control._layout()
    try:
        return control(*map(_value, rest.split("|", len(layout) - 1), layout.values()))
    except (TypeError, ValueError):
        return None


def _value(text: str, kind: object) -> object:
    if kind == int | None and not text:
        return None
    return int(text, 16) if kind == Id else int(text) if kind in (int, int | None) else text


# ---- Under an answer ----


@dataclass(frozen=True)
class OnAnswer(Control):
    place: int | None
    """Keeps two links to one request distinct."""
    owner: Id
    token: str


class ShowAnswer(OnAnswer, route="show"): ...


class PostAnswer(OnAnswer, route="post"): ...


class ShowWorking(OnAnswer, route="work"): ...


class ShowExplanation(OnAnswer, route="explain"): ...


class EditRequest(OnAnswer, route="edit"): ...


class ChangePrior(OnAnswer, route="prior"): ...


class TypePrior(OnAnswer, route="own"): ...


# ---- Answering a question. A `response` is a letter or a number, and is empty when it comes in a form ----


@dataclass(frozen=True)
class CastVote(Control, route="vote"):
    quiz: Id
    position: int
    response: str = ""


@dataclass(frozen=True)
class HandIn(Control, route="hand-in"):
    homework: Id
    place: int
    response: str = ""


@dataclass(frozen=True)
class TryQuestion(Control, route="try"):
    topic: str
    source: str
    seed: Id
    response: str = ""


Answering = CastVote | HandIn | TryQuestion


@dataclass(frozen=True)
class TypeNumber(Control, route="number"):
    then: str
    """The custom_id that the form is sent to, without its prefix."""


# ---- Quizzes and homework ----


@dataclass(frozen=True)
class OnActivity(Control):
    activity: Id


@dataclass(frozen=True)
class MoveQuiz(OnActivity, route="host"):
    position: int
    move: HostMove
    counting: Counting = ""


class AskToStop(OnActivity, route="stop?"): ...


class StopQuiz(OnActivity, route="stop"): ...


@dataclass(frozen=True)
class StopHomework(OnActivity, route="stop-homework"):
    extensions: Literal["keep", "cancel"]


@dataclass(frozen=True)
class StartAnyway(Control, route="start"):
    graded_questions: Literal["ask", "omit"]
    order_key: str


@dataclass(frozen=True)
class ShowFeedback(OnActivity, route="feedback"):
    position: int


class ShowScore(OnActivity, route="score"): ...


class ToggleListing(OnActivity, route="listing"): ...


@dataclass(frozen=True)
class TurnPaper(OnActivity, route="paper"):
    place: int | None = None
    """With none, a paper opens at its first unanswered question."""


@dataclass(frozen=True)
class OfferPurge(Control, route="purge"):
    moment: int


@dataclass(frozen=True)
class PurgeExported(Control, route="purge-exported"):
    ids_key: str


# ---- Labs ----


@dataclass(frozen=True)
class TakeTurn(OnActivity, route="lab"):
    action: str


@dataclass(frozen=True)
class OpenLabForm(OnActivity, route="lab-form"):
    action: str


class RevealLab(OnActivity, route="lab-reveal"): ...


class FindMark(OnActivity, route="lab-mark"): ...


# ---- Banks ----


@dataclass(frozen=True)
class OnBank(Control):
    bank: Id


@dataclass(frozen=True)
class SaveBank(OnBank, route="bank-save"):
    replacing: str = ""
    """The id, in hexadecimal, of the bank that the preview said would be replaced."""


@dataclass(frozen=True)
class RemoveBank(OnBank, route="bank-remove"):
    even_if: Literal["", "saved"] = ""


class OpenBank(OnBank, route="bank-open"): ...


@dataclass(frozen=True)
class TurnBank(OnBank, route="bank-page"):
    position: int


# ---- Practice, and one's own data ----


@dataclass(frozen=True)
class Practise(Control, route="practise"):
    topic: str


class ShowProgress(Control, route="progress"): ...


class DownloadMyData(Control, route="my-file"): ...


@dataclass(frozen=True)
class ForgetMe(Control, route="forget-me"):
    confirmed: Literal["", "yes"] = ""
