"""The cards: one TOML file each in `data`, named after its topic. Prose is filled by teaching/templating.py."""

from functools import cache

from pydantic import Field

from twosided.core.content import Content, load


class Correction(Content):
    no: str
    """Restates the belief that it rejects."""
    why: str
    held: list[str]
    """The patterns that spot the belief in a question (see search/beliefs.py)."""


class Card(Content):
    title: str
    answer: str
    """The first sentence, and the headline."""
    example: str = ""
    frequentist: str = ""
    bayesian: str = ""
    both: str = ""
    """Stands in for the two schools where they agree."""
    mistake: str = ""
    let: dict[str, str] = Field(default_factory=dict)
    """Named expressions that the text and the plot can use."""
    plot: str = ""
    """An expression for the figure (see figures/)."""
    lesson: str
    related: list[str]
    tries: dict[str, str] = Field(default_factory=dict, alias="try")
    """Buttons: each label, with a request's token."""
    misconceptions: dict[str, Correction] = Field(default_factory=dict)

    names: str = ""
    """What it is called. A card with no names is reached only by a button or its title."""
    keywords: str = ""
    questions: str = ""
    """Ways of asking for it, one to a line."""
    cues: str = ""
    """For questions that do not name it: words that together point here (see search/cues.py)."""
    narrow: bool = False
    """A background idea, which answers only a question that names it, and names no other card."""


@cache
def cards() -> dict[str, Card]:
    return load(__package__, Card)


def titles() -> dict[str, str]:
    return {topic: card.title for topic, card in cards().items()}
