"""What workers run. The heavy modules are imported inside the functions, so that the bot's own process stays light."""

from __future__ import annotations

import pkgutil
from importlib import import_module
from typing import TYPE_CHECKING

from twosided.answer import Answer, Plot, Reply
from twosided.coins import Flips
from twosided.reading.uploads import Upload
from twosided.requests.base import Request

if TYPE_CHECKING:
    from twosided.plots.figure import Figure


def explain(request: Request) -> Answer:
    from twosided.explain import dispatch

    return dispatch.explain(request)


def draw(figure: Figure) -> Plot:
    from twosided.plots.render import render

    return Plot(render(figure), figure.alt)


def reply(request: Request, working: bool = False) -> Reply:
    """The answer to a request, or with `working` the formulas behind it."""
    return ready(request, explain(request), working=working)


def ready(request: Request | None, answer: Answer, *, working: bool = False, plotted: bool = True) -> Reply:
    return Reply(
        answer.request or request,
        answer.headline,
        answer.reading,
        tuple(answer.working() if working and answer.working else answer.paragraphs),
        draw(answer.figure) if answer.figure and plotted else None,
        tuple(answer.links),
        has_working=answer.working is not None,
        shows_working=working,
        offers_priors=answer.offers_priors,
        preface=answer.preface,
    )


def flips_in_file(upload: Upload) -> Flips:
    from twosided.reading.flip_files import read_flip_file

    return read_flip_file(upload)


def warm_up() -> None:
    """Pays for every import, and the font, before the first user has to."""
    from twosided.requests.coin import FairnessRequest

    for module in pkgutil.iter_modules(import_module("twosided.explain").__path__, "twosided.explain."):
        getattr(import_module(module.name), "warm_up", lambda: None)()
    reply(FairnessRequest(Flips(12, 8)), working=True)
