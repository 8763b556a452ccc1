"""/ask: answers a question with the analysis or the card that it calls for, and says how it was read."""

from dataclasses import replace

from twosided.analyses.chance.request import ChanceRequest
from twosided.analyses.compare.request import CompareRequest
from twosided.analyses.plan.request import PlanRequest
from twosided.analyses.predict.request import PredictRequest
from twosided.analyses.test.request import TestRequest
from twosided.ask.reading import read_question
from twosided.ask.request import AskRequest
from twosided.core.answer import Answer
from twosided.core.answer import explain as answer_to
from twosided.core.markup import quote
from twosided.teaching.requests import ConceptRequest

_KINDS = {
    TestRequest: ("test", "a test of flips that you saw"),
    PredictRequest: ("predict", "a prediction from flips that you saw"),
    ChanceRequest: ("chance", "a chance for a coin whose bias is known"),
    CompareRequest: ("compare", "a comparison of two coins"),
    PlanRequest: ("plan", "a plan for how many flips to make"),
    ConceptRequest: ("concept", "a question about an idea"),
}
_LONGEST_ECHO = 120
_LONGEST_COMMAND = 300


def explain(request: AskRequest) -> Answer:
    meant, set_aside = read_question(request.question)
    meant = meant.by_the_textbook() if request.is_by_the_textbook else meant
    answer = answer_to(meant)
    shown = answer.request or meant
    kind, name = _KINDS[type(meant)]
    preface = f"You asked: {quote(' '.join(request.question.split()), _LONGEST_ECHO)}\nTaken as {name}"
    preface += "." if isinstance(meant, ConceptRequest) else f": {quote(shown.command, _LONGEST_COMMAND)}"
    if set_aside:
        preface += f"\nLeft out, as not about the coin: {quote(', '.join(set_aside), _LONGEST_ECHO)}"
    return replace(answer, request=shown, preface=preface, facts=lambda: {"kind": kind, **answer.facts()})


def warm_up() -> None:
    read_question("what is a p-value?")
