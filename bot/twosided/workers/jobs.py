"""What workers run. The heavy modules are imported inside the functions, so that the bot's own process stays light."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module

from twosided.analyses.analysis import Analysis
from twosided.analyses.registry import analyses, request_for
from twosided.core.answer import Answer, Plot, Reply, View, explain
from twosided.core.figure import Figure
from twosided.core.request import Request
from twosided.parsing.uploads import Upload
from twosided.teaching.requests import lesson_behind

_WARMED = (
    "ask.answer",
    "teaching.cards.answer",
    "teaching.labs.answer",
    "teaching.lessons.answer",
    "teaching.questions.building",
)


def draw(figure: Figure) -> Plot:
    from twosided.plots.render import render

    return Plot(render(figure), figure.alt)


def reply(request: Request, view: View = "answer") -> Reply:
    return ready(request, explain(request), view)


def ready(request: Request | None, answer: Answer, view: View = "answer") -> Reply:
    request = answer.request or request
    deeper: dict[View, Callable[[], Sequence[str]] | None] = {
        "explanation": answer.explanation,
        "working": answer.working,
    }
    depth = deeper.get(view)
    view = view if depth else "answer"
    views: list[View] = ["answer", *(name for name, text in deeper.items() if text)]
    links = {"answer": [*answer.links, *lesson_behind(request)], "explanation": answer.further_links, "working": ()}
    return Reply(
        request,
        answer.headline,
        answer.reading,
        tuple(depth() if depth else answer.paragraphs),
        draw(answer.figure) if answer.figure else None,
        tuple(links[view]),
        () if depth else tuple(answer.closing),
        view,
        tuple(each for each in views if each != view),
        answer.offers_priors,
        answer.preface,
    )


def request_in_file(kind: type[Analysis], typed: Mapping[str, object], upload: Upload) -> Analysis:
    from twosided.analyses import files

    return files.request_in_file(kind, typed, upload)


def warm_up() -> None:
    """Pays for every import, and the font, before the first user has to."""
    for module in (*(f"{kind.package}.answer" for kind in analyses().values()), "twosided.classroom.report"):
        import_module(module)
    for module in _WARMED:
        import_module(f"twosided.{module}").warm_up()
    reply(request_for("test", data="12/20"), "working")
