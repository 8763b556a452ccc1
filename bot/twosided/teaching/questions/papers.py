"""Which questions are asked, and in what order."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import chain, zip_longest

from twosided.core.errors import Refusal
from twosided.core.markup import quote
from twosided.core.seeds import shuffled
from twosided.questions.option_order import depends_on_order
from twosided.questions.question import Question
from twosided.teaching.questions import catalogue as built_in

_SUSPICIOUS_RUN = 3


def with_options_shuffled(question: Question, *seed: object) -> Question:
    """Unless its wording depends on their order, as "all of the above" does."""
    if not question.options or depends_on_order(question):
        return question
    order = shuffled(range(len(question.options)), *seed)
    return replace(question, options=tuple(question.options[i] for i in order), correct=order.index(question.correct))


def read_topic(typed: str) -> str:
    """A built-in topic, by its key or its title."""
    wanted = re.sub(r"[\W_]", "", typed.lower()).removesuffix("s")
    for key, title in built_in.topics().items():
        if wanted in (re.sub(r"[\W_]", "", name.lower()).removesuffix("s") for name in (key, title)):
            return key
    raise Refusal(f"There is no topic {quote(typed)}. The topics are {', '.join(map(quote, built_in.topics()))}.")


def built_in_sources(topic: str | None, seed: int, *, own_numbers_first: bool = False) -> list[str]:
    """Every question once, in an order that is spread over the topics."""
    topics = [topic] if topic else shuffled(built_in.topics(), seed)
    rounds = zip_longest(*(shuffled(built_in.sources(each), seed, each) for each in topics))
    sources = [source for source in chain.from_iterable(rounds) if source]
    return sorted(sources, key=lambda source: own_numbers_first and not built_in.has_fresh_answer(source))


def safe_beside(graded: Collection[str], sources: Iterable[str]) -> list[str]:
    """The built-in questions whose solutions are not also those of the `graded` ones."""
    return [source for source in sources if source not in graded or built_in.has_fresh_answer(source)]


def check_enough(available: int, wanted: int, holder: str) -> None:
    if wanted > available:
        raise Refusal(f"{holder} has only {available:,} questions. Ask for that many, or fewer.")


def from_bank(questions: Sequence[Question], opening: Sequence[Question], seed: int) -> list[Question]:
    """As the teacher wrote them, unless the bank's opening questions all have the right option first, as in GIFT."""
    places = [question.correct for question in opening if len(question.options) > 2]
    if len(places) < _SUSPICIOUS_RUN or any(places):
        return [*questions]
    return [with_options_shuffled(question, seed, place) for place, question in enumerate(questions)]
