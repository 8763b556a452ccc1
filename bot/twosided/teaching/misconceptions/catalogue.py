"""Each misconception, with the lesson or experiment that refutes it."""

from functools import cache

from twosided.core.content import Content, checked, read_tables
from twosided.core.links import Link
from twosided.questions.question import Question
from twosided.teaching.requests import from_token


class Misconception(Content):
    name: str
    """The mistaken belief, short enough for a chart."""
    label: str
    request: str
    """A button's token."""

    @property
    def link(self) -> Link:
        return Link(self.label, from_token(self.request))


@cache
def misconceptions() -> dict[str, Misconception]:
    return {
        key: checked(Misconception, entry, f"{__package__}: {name}.toml: {key}")
        for name, table in read_tables(__package__).items()
        for key, entry in table.items()
    }


def refutation(question: Question, response: str | None) -> list[Link]:
    """What answers the misconception behind this response, if it has one."""
    option = question.option(response) if response else None
    known = misconceptions().get(option.misconception) if option else None
    return [known.link] if known else []
