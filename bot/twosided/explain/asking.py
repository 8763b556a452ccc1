"""/ask: answers a question with the analysis or the card that it calls for, and says how it was read."""

from dataclasses import replace

from twosided.answer import Answer
from twosided.explain import dispatch
from twosided.markup import quote
from twosided.reading.ask import read_question
from twosided.requests.coin import ChanceRequest, CompareRequest, FairnessRequest, PlanRequest, PredictRequest
from twosided.requests.learning import AskRequest, ConceptRequest

_KINDS = {
    FairnessRequest: ("test", "a test of flips that you saw"),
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
    answer = dispatch.explain(meant)
    shown = answer.request or meant
    kind, name = _KINDS[type(meant)]
    preface = f"You asked: {quote(' '.join(request.question.split()), _LONGEST_ECHO)}\nTaken as {name}"
    preface += "." if isinstance(meant, ConceptRequest) else f": {quote(shown.command, _LONGEST_COMMAND)}"
    if set_aside:
        preface += f"\nLeft out, as not about the coin: {quote(', '.join(set_aside), _LONGEST_ECHO)}"
    return replace(answer, request=shown, preface=preface, facts=lambda: {"kind": kind, **answer.facts()})


def warm_up() -> None:
    read_question("what is a p-value?")
