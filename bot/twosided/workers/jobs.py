"""What workers run. The heavy modules are imported inside the functions, so that the bot's own process stays light."""

from importlib import import_module

from twosided.analyses.registry import analyses, request_for
from twosided.core.answer import Answer, Plot, Reply, explain
from twosided.core.coins import Flips
from twosided.core.figure import Figure
from twosided.core.request import Request
from twosided.parsing.uploads import Upload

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


def reply(request: Request, working: bool = False) -> Reply:
    """The answer to a request, or with `working` the formulas behind it."""
    return ready(request, explain(request), working=working)


def ready(request: Request | None, answer: Answer, *, working: bool = False) -> Reply:
    return Reply(
        answer.request or request,
        answer.headline,
        answer.reading,
        tuple(answer.working() if working and answer.working else answer.paragraphs),
        draw(answer.figure) if answer.figure else None,
        tuple(answer.links),
        has_working=answer.working is not None,
        shows_working=working,
        offers_priors=answer.offers_priors,
        preface=answer.preface,
    )


def flips_in_file(upload: Upload) -> Flips:
    from twosided.parsing.flip_files import read_flip_file

    return read_flip_file(upload)


def warm_up() -> None:
    """Pays for every import, and the font, before the first user has to."""
    for module in (*(f"{kind.package}.answer" for kind in analyses().values()), "twosided.classroom.report"):
        import_module(module)
    for module in _WARMED:
        import_module(f"twosided.{module}").warm_up()
    reply(request_for("test", data="12/20"), working=True)
