"""The built-in questions: an id and a seed always give the same numbers, options and plot."""

from twosided.core.figure import Figure
from twosided.questions.question import Question
from twosided.teaching.questions.catalogue import entry, sources, topic_of
from twosided.teaching.questions.dealing import deal
from twosided.teaching.questions.pictures import PICTURES
from twosided.teaching.templating import evaluate, fill

_FORMS = {
    "chance": "Answer with a decimal, a fraction or a percentage, to within {:g}.",
    "number": "Answer with a number, to within {:g}.",
    "count": "Answer with a whole number.",
}


def build(source: str, seed: int) -> Question:
    written, dealt = entry(source), deal(source, seed)
    text, value, tolerance = fill(written.text, dealt.values), None, 0.0
    if answer := written.answer:
        value, tolerance = round(float(evaluate(answer.value, dealt.values)), 4), answer.tolerance
        text += " " + _FORMS[answer.form].format(tolerance)
    return Question(
        text,
        dealt.options,
        dealt.correct,
        value,
        tolerance,
        fill(written.explanation, dealt.values),
        topic_of(source),
        source,
        has_plot=written.plot is not None,
        seed=seed,
    )


def figure(source: str, seed: int) -> Figure:
    """For a question that `has_plot`."""
    plot, values = entry(source).plot, deal(source, seed).values
    assert plot
    given = {name: evaluate(expression, values) for name, expression in plot.of.items()}
    return Figure([PICTURES[plot.kind](fill(plot.title, values), **given)], fill(plot.alt, values))


def warm_up() -> None:
    """Compiles the templates."""
    for source in sources():
        build(source, 0)
