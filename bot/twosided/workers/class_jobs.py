"""What workers run for quizzes, banks and labs. As in jobs.py, heavy modules are imported inside the functions."""

from collections.abc import Sequence
from dataclasses import replace

from twosided.banks.bank import Bank
from twosided.classroom.grading import CLASS, Gradebook
from twosided.classroom.records import Attendance, file_name, withdrawals
from twosided.core.answer import Plot, Reply
from twosided.core.seeds import derived_seed
from twosided.core.spreadsheets import Format, write_table
from twosided.parsing.uploads import Upload
from twosided.questions.question import Question
from twosided.teaching.labs.kinds import Turn
from twosided.teaching.questions import papers
from twosided.workers.jobs import draw, ready


def built_in_question(source: str, seed: int) -> Question:
    from twosided.teaching.questions.building import build

    return build(source, seed)


def built_in_paper(sources: Sequence[str], seed: int) -> list[str]:
    return [built_in_question(source, derived_seed(seed, at)).dumps() for at, source in enumerate(sources)]


def own_paper(class_paper: Sequence[str], seed: int) -> list[str]:
    """One student's homework: the class's questions, with their own numbers and their own order of options."""
    from twosided.teaching.questions.catalogue import sources

    return [
        built_in_question(question.source, derived_seed(seed, at)).dumps()
        if question.source in sources()
        else papers.with_options_shuffled(question, seed, at).dumps()
        for at, question in enumerate(map(Question.loads, class_paper))
    ]


def question_plot(source: str, seed: int) -> Plot:
    from twosided.teaching.questions.building import figure

    return draw(figure(source, seed))


def votes(book: Gradebook, position: int) -> Reply:
    from twosided.classroom.votes import explain_votes

    return ready(None, explain_votes(book, position))


def report(book: Gradebook) -> Reply:
    from twosided.classroom import report as class_results

    return ready(None, class_results.report(book))


def finale(book: Gradebook) -> str:
    from twosided.classroom import report as class_results

    return class_results.finale(book)


def grades(record: Gradebook | Attendance, format: Format, by_student: bool) -> bytes:
    return write_table(record.student_rows() if by_student else record.total_rows(), format)


def archive(record: Gradebook | Attendance, number: int) -> dict[str, bytes]:
    """All that a teacher may keep of an activity, by file name."""
    activity = record.activity
    name = f"{number:03d}-{file_name(activity)}"
    about = "\n".join([activity.title, withdrawals(activity)]).encode()
    files = {f"{name}.csv": grades(record, "csv", not activity.is_study_group), f"{name}.txt": about}
    if isinstance(record, Gradebook):
        bodies = [record.bodies[CLASS, position] for position in range(record.activity.size)]
        files[f"{name}-questions.csv"] = bank_file(bodies, "csv")
    return files


def bank_in_file(upload: Upload) -> Bank:
    from twosided.banks.reading import read_bank

    return read_bank(upload)


def bank_to_store(upload: Upload) -> tuple[Bank, list[tuple[str, str]]]:
    """The bank with only its first question, to preview, and every question's topic and stored form."""
    bank = bank_in_file(upload)
    return replace(bank, questions=bank.questions[:1]), [(each.topic, each.dumps()) for each in bank.questions]


def bank_file(bodies: Sequence[str] | None, format: Format) -> bytes:
    """A bank to download, or with None the template."""
    from twosided.banks.writing import template, write_bank

    return template(format) if bodies is None else write_bank([*map(Question.loads, bodies)], format)


def lab_turn(kind: str, seed: int, student: int, state: str | None, action: str, typed: str) -> Turn:
    from twosided.teaching.labs.answer import take_turn

    return take_turn(kind, seed, student, state, action, typed)


def lab_reveal(kind: str, seed: int, states: str, viewer: int | None) -> Reply:
    from twosided.teaching.labs.answer import reveal

    return ready(None, reveal(kind, seed, states, viewer))
