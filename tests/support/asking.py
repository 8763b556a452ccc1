"""Labelled questions, and how a reading of one is scored."""

import importlib.util
from dataclasses import replace
from pathlib import Path

from running import DATA, reference
from twosided.ask.request import AskRequest
from twosided.core.answer import explain
from twosided.workers import jobs

_spec = importlib.util.spec_from_file_location("scorer", Path(__file__).parents[2] / "benchmarks" / "ask_accuracy.py")
scorer = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(scorer)

LABELLED = {
    "reference": reference("questions.jsonl"),
    "tuning": scorer.load(DATA / "ask" / "tuning.jsonl"),
    "awkward": scorer.load(DATA / "ask" / "awkward.jsonl"),
}


def outcome(text, label):
    return scorer.outcome(scorer.reading(text)[0], label)


def answer(text):
    request = AskRequest(text)
    return jobs.ready(request, replace(explain(request), figure=None))
