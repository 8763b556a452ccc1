"""/lesson: runs a lesson's file. Nothing is stored, since each button says where it leads."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from importlib import import_module

from twosided.core.answer import Answer
from twosided.core.coins import About, Flips
from twosided.core.errors import Refusal
from twosided.core.links import Link
from twosided.core.markup import quote
from twosided.core.request import Request
from twosided.parsing.flips import read_flips
from twosided.prose.words import credit, origin, portable, read_as
from twosided.teaching.lessons.catalogue import Guess, Screen, lessons, titles
from twosided.teaching.lessons.study import Study
from twosided.teaching.requests import LessonRequest
from twosided.teaching.templating import evaluate, fill


def explain(request: LessonRequest) -> Answer:
    topic = _find(request.topic)
    lesson = lessons()[topic]
    steps, guess = lesson.steps, request.guess
    here = LessonRequest(topic, request.data and portable(request.data), request.step, about=request.about)
    step = steps[here.step] if here.step in range(len(steps)) else None
    guesses = step.guesses if step else []
    if not 0 <= here.step <= len(steps) or guess not in (None, *range(len(guesses))):
        raise Refusal("That lesson has no such step.", [_link("Start the lesson", replace(here, step=0))])
    study = _study(topic, here.data or read_flips(lesson.example), here.about)
    values = study.values
    reading = f"Lesson: {lesson.title}, step {here.step + 1} of {len(steps) + 1}. {_source(request.data, study)}"

    back = [_link("Back", replace(here, step=here.step - 1))] if here.step else []
    onward = _link("Next", replace(here, step=here.step + 1), primary=True)
    opening = []
    if not step:
        screen = Screen(headline=lesson.point, text=lesson.recap)
        links = [*back, _following(here)]
    elif not step.reveal:
        screen, links = step, [*back, onward]
    elif guess is None:
        choices = [_link(each.label, replace(here, guess=at)) for at, each in enumerate(guesses)]
        screen, links = step, [*choices, *back]
    else:
        screen, links = step.reveal, [_link("Back", here), onward]
        opening = [_verdict(guesses, guess, values)]
    paragraphs = [*opening, *_paragraphs(screen.text, values)]
    if not step:
        paragraphs += _try_it(study.follow_up(), _line(lesson.suggestion, values))
    figure = getattr(study, screen.figure)() if screen.figure else None
    facts = {"topic": topic, "step": here.step + 1, "steps": len(steps) + 1}
    return Answer(_line(screen.headline, values), reading, paragraphs, figure, links, facts=lambda: facts)


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


def _find(typed: str) -> str:
    for topic, title in titles().items():
        if _plain(typed) in (_plain(topic), _plain(title)):
            return topic
    listing = "\n".join(f"- `{topic}`: {title}" for topic, title in titles().items())
    raise Refusal(f"There is no lesson called {quote(typed)}. The topics are:\n{listing}")


@lru_cache(maxsize=32)
def _study(topic: str, data: Flips, about: About) -> Study:
    study: Study = import_module(f"{__package__}.{topic.replace('-', '_')}").Lesson(data, about)
    return study


def _source(given: Flips | None, study: Study) -> str:
    if given is None:
        return f"Worked example: {study.seen(study.data)}."
    words = study.words
    model = f"Think of a coin whose sides are {words.heads} and {words.tails}."
    parts = [read_as(given, words), origin(given, words), *credit(given), "" if words.is_coin else model]
    return " ".join(filter(None, parts))


def _link(label: str, request: LessonRequest, *, primary: bool = False) -> Link:
    return Link(label, request, in_place=True, primary=primary)


def _following(here: LessonRequest) -> Link:
    topics = list(titles())
    topic = topics[(topics.index(here.topic) + 1) % len(topics)]
    label = f"{'First' if topic == topics[0] else 'Next'} lesson: {titles()[topic]}"
    return _link(label, LessonRequest(topic, here.data), primary=True)


def _try_it(request: Request, suggestion: str) -> list[str]:
    return [f"**Try it:** `{request.command}` {suggestion}", f"In a terminal: `{request.in_a_terminal}`"]


def _line(template: str, values: Mapping[str, object]) -> str:
    text = fill(template, values)
    return text if text.startswith("```") else " ".join(text.split())


def _paragraphs(text: str, values: Mapping[str, object]) -> list[str]:
    """Each is a template of its own, and is dropped if it comes out empty."""
    return list(filter(None, (_line(part, values) for part in text.split("\n\n"))))


def _verdict(guesses: Sequence[Guess], chosen: int, values: Mapping[str, object]) -> str:
    guess, correct = guesses[chosen], [each for each in guesses if evaluate(each.right, values)]
    outcome = "which is right" if guess in correct else f"but the answer is “{correct[0].label}”"
    return f"**You chose “{guess.label}”, {outcome}.** {_line(guess.reply, {**values, 'right': guess in correct})}"


def warm_up() -> None:
    """Compiles every template, and works out the examples."""
    for topic in titles():
        choices = [len(step.guesses) for step in lessons()[topic].steps]
        for at, guesses in enumerate([*choices, 0]):
            for guess in (None, *range(guesses)):
                explain(LessonRequest(topic, None, at, guess))
