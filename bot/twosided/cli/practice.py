"""Practice in the terminal, with the same rules and the same storage as in Discord."""

from pathlib import Path

from twosided.cli.terminal import Output, ask_for, choose, save, say
from twosided.core.errors import Ambiguous, Refusal
from twosided.core.seeds import new_id
from twosided.questions import wording
from twosided.questions.question import LETTERS, Question
from twosided.store import practice as records
from twosided.store.database import Database
from twosided.teaching import practice
from twosided.teaching.misconceptions.catalogue import refutation
from twosided.teaching.questions import catalogue as built_in
from twosided.teaching.questions import papers
from twosided.teaching.requests import from_token
from twosided.workers import class_jobs

_LEARNER = 0


async def practise(topic: str | None, plot: Path | None, progress_file: Path) -> None:
    sources = built_in.sources(papers.read_topic(topic) if topic else None)
    async with Database(progress_file).opened() as database:
        while await _ask(database, sources, plot):
            print()
        say("**Your progress**", practice.report(await records.record_of(database, _LEARNER)))


async def _ask(database: Database, sources: list[str], plot: Path | None) -> bool:
    """Whether the learner wants another."""
    source, seed = practice.next_source(sources, await records.record_of(database, _LEARNER)), new_id()
    question = class_jobs.built_in_question(source, seed)
    say(f"**{built_in.topics()[question.topic]}**", wording.posed(question))
    if question.has_plot:
        picture = class_jobs.question_plot(source, seed)
        save(picture, plot or Path("practice.png"))
        print(f"[Plot: {picture.alt}]")
    if (response := _response(question)) is None:
        return False
    progress = await records.note_answer(database, _LEARNER, source, question.topic, seed, question.is_right(response))
    say(wording.feedback(question, response), wording.solution(question), practice.outlook(progress))
    for link in refutation(question, response):
        if (wanted := ask_for(f"{link.label}? y for yes, Enter to go on, q to quit: ")) is None:
            return False
        if wanted.lower() in ("y", "yes"):
            Output(plot).browse(from_token(link.request.token))
    return True


def _response(question: Question) -> str | None:
    letters = [*LETTERS[: len(question.options)]]
    while (typed := ask_for(f"\nYour answer ({'/'.join(letters) or 'a number'}), or q to quit: ")) is not None:
        if (letter := typed.upper().strip("(.)")) in letters:
            return letter
        try:
            if not letters:
                return wording.read_response(question, typed)
        except Ambiguous as doubt:
            say(str(doubt))
            place = choose([*doubt.readings])
            return None if place is None else [*doubt.readings.values()][place]
        except Refusal as refusal:
            say(str(refusal))
    return None
