"""What /coin bayes says."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from twosided.analyses.bayes.request import BayesRequest
from twosided.analyses.events import with_fraction
from twosided.core.coins import COINS
from twosided.core.markup import escape, inert, shorten
from twosided.parsing.about import UNNAMED_TRIALS
from twosided.prose.glance import Paragraph
from twosided.prose.numbers import amount, from_log, percent, stated, stated_percent
from twosided.prose.words import AGREE, steps, table
from twosided.stats.chance import Chance, log_fraction
from twosided.stats.hypotheses import Hypotheses

CROWD = 1000


@dataclass(frozen=True)
class Problem:
    """Its names and nouns are plain text."""

    request: BayesRequest

    @cached_property
    def numbers(self) -> Hypotheses:
        return Hypotheses(*self.request.table)

    @cached_property
    def names(self) -> tuple[str, ...]:
        request = self.request
        if request.names:
            return request.names.items
        if request.is_screening:
            return ("has it", "hasn't") if request.about == COINS else (request.about.heads, "others")
        return tuple("ABCDEF"[: len(self.numbers.priors)])

    @property
    def crowd(self) -> str:
        usual = "people" if self.request.is_screening else "cases"
        return usual if self.request.about.flips in (COINS.flips, UNNAMED_TRIALS) else self.request.about.flips

    @property
    def evidence(self) -> str:
        """As a plural verb."""
        return f"test {self.request.result}" if self.request.is_screening else "give this evidence"

    @property
    def focus(self) -> int:
        """The hypothesis that the reply is about."""
        return 0 if self.request.is_screening else self.numbers.posteriors.index(max(self.numbers.posteriors))

    @property
    def name(self) -> str:
        return f"“{escape(self.names[self.focus])}”"

    @property
    def answer(self) -> str:
        return percent(self.numbers.posteriors[self.focus])


def headline(problem: Problem) -> str:
    request, posteriors = problem.request, problem.numbers.posteriors
    if request.is_screening:
        subject = "of having it" if problem.names[0] == "has it" else f"of {problem.name}"
        return f"After a {request.result} test, the chance {subject} is {problem.answer}."
    if posteriors.count(max(posteriors)) > 1:
        return f"The likeliest hypotheses tie, at {problem.answer} each."
    return f"{problem.name} is now likeliest, at {problem.answer}."


def reading(problem: Problem) -> str:
    request = problem.request
    if request.is_screening:
        rate, catches, clears = (
            stated_percent(each or Fraction()) for each in (request.base_rate, request.sensitivity, request.specificity)
        )
        return f"Base rate {rate}, sensitivity {catches}, specificity {clears}."
    given, count = request.priors.items if request.priors else (), len(problem.names)
    if not given:
        return f"{count} hypotheses, equally likely at first."
    if len(given) < count:
        return f"{count} hypotheses. The last prior is what the others leave."
    return f"{count} hypotheses." + ("" if sum(given) == 1 else " The priors are scaled to add up to 100%.")


def lines(problem: Problem) -> list[Paragraph]:
    numbers = problem.numbers
    moved = f"**Bayesian: from {percent(numbers.priors[problem.focus])} to {problem.answer}.**"
    if problem.request.is_screening:
        return [
            [
                f"**Frequentist: {problem.answer} of all who {problem.evidence}.**",
                "Any one of them either has it or not.",
            ],
            [moved],
        ]
    return [
        [
            f"**Frequentist: {problem.answer} of such cases,** if the priors are real shares.",
            "If they are only opinions, no such number exists.",
        ],
        [moved],
    ]


def natural_counts(problem: Problem) -> str:
    """In a crowd large enough that each part of it can be pictured."""
    numbers = problem.numbers
    joint, size = numbers.joints[problem.focus], CROWD
    while 0 < min(part for part in (joint, numbers.total - joint, Fraction(1)) if part) * size < 1 and size < 10**9:
        size *= 10
    return (
        f"Of {size:,} {escape(problem.crowd)}, about {_count(numbers.total * size)} {problem.evidence}. "
        f"About {_count(joint * size)} of those are in the group {problem.name}."
    )


def _count(expected: Fraction) -> str:
    return amount(round(expected, 0 if expected >= 10 else 1) if expected >= 1 else expected)


def why(problem: Problem) -> Paragraph:
    return ["", f"{AGREE} It is counting. {natural_counts(problem)}"]


def _cell(value: Fraction) -> str:
    text = "≈1" if 0.9995 <= value < 1 else stated(value)
    return text if len(text) <= 6 and "/" not in text else from_log(log_fraction(value)).replace(" ", "")


def summary(problem: Problem) -> str:
    numbers = problem.numbers
    columns = zip(problem.names, numbers.priors, numbers.likelihoods, numbers.posteriors, strict=True)
    rows = [[inert(shorten(name, 7)), *map(_cell, values)] for name, *values in columns]
    return table([["", "Prior", "Lik.", "After"], *rows])


def explanation(problem: Problem) -> list[str]:
    request, numbers = problem.request, problem.numbers
    if request.is_screening:
        meanings = (
            "The *base rate* is the share who have the condition. Of those who have it, the *sensitivity* is the share "
            "who test positive. Of those who do not, the *specificity* is the share who test negative."
        )
    else:
        meanings = (
            "A hypothesis's *prior* is its probability before the evidence. Its *likelihood* is the chance of this "
            "evidence if it is true. Its *posterior* is its probability afterwards."
        )
    best = [
        f"“{escape(name)}”"
        for name, each in zip(problem.names, numbers.likelihoods, strict=True)
        if each == max(numbers.likelihoods)
    ]
    return [
        meanings,
        f"**Picture a crowd.** {natural_counts(problem)} Divide the second count by the first: {problem.answer}.",
        f"**The usual mistake** is to answer {percent(numbers.likelihoods[problem.focus])}. That is the chance of the "
        f"evidence, given {problem.name}. The question is the other way round, and also depends on how common each "
        "group is.",
        "**A frequentist** accepts Bayes' rule whenever the priors are real shares of a population. The answer is then "
        "a share too. They would not give a probability that one particular hypothesis is true. With no priors they "
        f"would say only what fits the evidence best: {' or '.join(best)}.",
        "**A Bayesian** also uses it when the priors are opinions, and reads the answer as a probability for this one "
        "case.",
    ]


def working(problem: Problem) -> list[str]:
    numbers, names = problem.numbers, [escape(name) for name in problem.names]
    products = zip(names, numbers.priors, numbers.likelihoods, numbers.joints, strict=True)
    shares = zip(names, numbers.joints, numbers.posteriors, strict=True)
    total = _long(numbers.total)
    return [
        "**Bayes' rule:** P(H|E) = P(H) × P(E|H) ÷ P(E). H is a hypothesis, and E is the evidence. "
        "P(E|H) is its likelihood.",
        summary(problem),
        steps(
            "Multiply each prior by its likelihood",
            *(f"{name}: {stated(p)} × {stated(each)} = {_long(joint)}" for name, p, each, joint in products),
        ),
        f"**Add them.** P(E) = **{total}**.",
        steps(
            "Divide each by P(E)",
            *(
                f"{name}: {_long(joint)} ÷ {total} = **{with_fraction(Chance.of(after))}**"
                for name, joint, after in shares
            ),
        ),
        f"**Conclusion.** Given the evidence, the probability of {problem.name} is {problem.answer}.",
    ]


def _long(value: Fraction) -> str:
    return from_log(log_fraction(value), 4) if len(stated(value)) > 8 or "/" in stated(value) else stated(value)
