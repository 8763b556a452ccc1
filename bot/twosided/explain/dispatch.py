"""Finds the explainer that a request names."""

from importlib import import_module

from twosided.answer import Answer
from twosided.requests.base import Request


def explain(request: Request) -> Answer:
    answer: Answer = import_module(f"twosided.explain.{request.explainer}").explain(request)
    return answer
