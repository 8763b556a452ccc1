"""Scores /ask's reader on a file of labelled questions, and times it.

    python benchmarks/ask_accuracy.py tests/data/ask/tuning.jsonl [--verbose]

A setting that a label leaves out must be read as its default. Events are compared by what they mean.
"""

import argparse
import json
import statistics
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from twosided.analyses.chance.request import ChanceRequest
from twosided.analyses.compare.request import CompareRequest
from twosided.analyses.plan.request import PlanRequest
from twosided.analyses.predict.request import PredictRequest
from twosided.analyses.test.request import TestRequest
from twosided.ask.reading import LONGEST_QUESTION, read_question
from twosided.core.coins import BetaPrior, CountEvent, RunEvent, SequenceEvent
from twosided.core.errors import Refusal
from twosided.parsing.events import read_event
from twosided.teaching.requests import ConceptRequest

DEFAULTS = {"null": 0.5, "prior": [1, 1], "alternative": "two-sided", "level": 0.95, "power": 0.8}
# Each is repeated to the longest question allowed, to find the slowest text to read.
AWKWARD = (
    "1 ",
    "h ",
    "h,",
    "HT",
    "1,0,",
    "9",
    "a",
    "? ",
    "one ",
    "heads tails ",
    "no heads ",
    "all h ",
    "next ",
    "% ",
    "½ ",
    "a,",
    "<>",
    "a b ",
    "is at 7, ",
    "sorry heads ",
    "(",
    "heads, tails, x ",
)


def meaning(event):
    """The same value for events that are true of the same flips."""
    match event:
        case SequenceEvent(order) if len(set(order)) == 1:
            return (order.count("H"), order.count("H"), len(order))
        case RunEvent(length, flips, side) if length == flips and side != "alike":
            return meaning(SequenceEvent(side[0].upper() * flips))
        case CountEvent():
            return (*event.heads_range, event.flips)
    return event


def _prior(prior):
    return [float(prior.a), float(prior.b)] if isinstance(prior, BetaPrior) else str(prior)


def reading(text):
    """What the reader makes of a question, in the form of a label."""
    try:
        request = read_question(text).request
    except Refusal as refusal:
        return {"kind": "decline"}, str(refusal)
    match request:
        case TestRequest(data, prior, null, tail, level):
            read = {"kind": "test", "heads": data.heads, "flips": data.total, "prior": _prior(prior)}
            read |= {"null": float(null), "alternative": tail, "level": float(level)}
        case PredictRequest(data, event, prior):
            read = {"kind": "predict", "heads": data.heads, "flips": data.total, "prior": _prior(prior)}
            read["event"] = meaning(event)
        case ChanceRequest(event, bias):
            read = {"kind": "chance", "event": meaning(event), "null": float(bias)}
        case CompareRequest(first, second):
            read = {"kind": "compare", "first": [first.heads, first.total], "second": [second.heads, second.total]}
        case PlanRequest(bias, power):
            read = {"kind": "plan", "bias": float(bias), "power": float(power)}
        case ConceptRequest(topic):
            read = {"kind": "concept", "topic": topic}
    return read, request.command


def outcome(read, label):
    """`right`, `wrong data` for any calculation but the labelled one, `wrong card`, or `asked back`."""
    expected = DEFAULTS | label
    if "event" in label:
        expected["event"] = meaning(read_event(label["event"]))
    if "bias" in label and label["kind"] == "chance":
        expected["null"] = label["bias"]
    if all(_agree(value, expected.get(key)) for key, value in read.items()):
        return "right"
    return {"decline": "asked back", "concept": "wrong card"}.get(read["kind"], "wrong data")


def _agree(value, expected):
    if isinstance(value, float) and expected is not None:
        return abs(value - expected) < 5e-4  # labels round 1/3
    return value == expected


def load(path):
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]


def milliseconds(text):
    start = time.process_time()
    with suppress(Refusal):
        read_question(text)
    return 1000 * (time.process_time() - start)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--verbose", action="store_true", help="print each question that is not handled rightly")
    arguments = parser.parse_args()
    questions = load(arguments.file)
    milliseconds("what is a prior?")  # builds the index of cards
    times = [milliseconds(question["text"]) for question in questions]
    kinds, right, outcomes = Counter(), Counter(), Counter()
    for question in questions:
        label = question["expect"]
        read, shown = reading(question["text"])
        result = outcome(read, label)
        kinds[label["kind"]] += 1
        right[label["kind"]] += result == "right"
        outcomes[result] += 1
        if arguments.verbose and result != "right":
            print(f"{result.upper()}: {question['text']}\n    label {label}\n    read  {shown}")
    print(f"Handled rightly: {right.total()} of {kinds.total()} ({right.total() / kinds.total():.1%})")
    for kind in sorted(kinds):
        print(f"  {kind:8} {right[kind]} of {kinds[kind]}")
    print(f"Calculations answered with wrong data: {outcomes['wrong data']}")
    print(f"Wrong cards: {outcomes['wrong card']}. Asked back or declined needlessly: {outcomes['asked back']}")
    print(f"Processor time to read: median {statistics.median(times):.2f} ms, worst {max(times):.2f} ms")
    units = [*AWKWARD, " ".join(question["text"] for question in questions if question["expect"]["kind"] == "concept")]
    longest = [milliseconds(((unit or " ") * LONGEST_QUESTION)[:LONGEST_QUESTION]) for unit in units]
    print(f"Worst of {len(longest)} texts of {LONGEST_QUESTION:,} characters: {max(longest):.1f} ms")


if __name__ == "__main__":
    main()
