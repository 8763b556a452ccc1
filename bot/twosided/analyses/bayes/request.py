"""The options of /coin bayes."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from twosided.analyses.analysis import Analysis
from twosided.analyses.options import ABOUT
from twosided.core.coins import COINS, About
from twosided.core.errors import Refusal
from twosided.core.options import Option
from twosided.parsing.lists import Listed, read_likelihoods, read_names, read_weights
from twosided.parsing.numbers import read_chance
from twosided.parsing.options import read_choice

_RESULTS = {"positive": "positive (default)", "negative": "negative"}
_PRIORS = Option(read_weights, "How likely each hypothesis was beforehand: 3%, 97%. Equal if left out")
_LIKELIHOODS = Option(read_likelihoods, "The chance of what you saw, under each hypothesis: 99%, 2%")
_RESULT = Option(lambda text: read_choice(text, _RESULTS, "result"), "What the test said", choices=_RESULTS)
_WAYS = (
    "For a screening test, give `base_rate`, `sensitivity` and `specificity`. For any other hypotheses, give lists "
    "such as `priors:3%,97%` and `likelihoods:99%,2%`."
)
_ROUNDED = Fraction(21, 1000)


@dataclass(frozen=True)
class BayesRequest(Analysis):
    summary = "Bayes' rule: how likely is it now, after a test result or other evidence?"
    examples = ("base_rate:1% sensitivity:90% specificity:91%",)

    priors: Annotated[Listed[Fraction] | None, _PRIORS] = None
    likelihoods: Annotated[Listed[Fraction] | None, _LIKELIHOODS] = None
    names: Annotated[Listed[str] | None, Option(read_names, "A name for each hypothesis: ill, well")] = None
    base_rate: Annotated[Fraction | None, Option(read_chance, "The share who have the condition: 1%")] = None
    sensitivity: Annotated[
        Fraction | None, Option(read_chance, "Of those who have it, the share who test positive")
    ] = None
    specificity: Annotated[Fraction | None, Option(read_chance, "Of those who don't, the share who test negative")] = (
        None
    )
    result: Annotated[str, _RESULT] = "positive"
    about: Annotated[About, ABOUT] = COINS

    @property
    def edited_first(self) -> tuple[str, ...]:  # type: ignore[override]
        return ("base_rate", "sensitivity", "specificity", "result") if self.is_screening else ()

    def __post_init__(self) -> None:
        priors, likelihoods = self.table
        if self.names and len(self.names.items) != len(priors):
            raise Refusal(f"There are {len(priors)} hypotheses, so `names` needs {len(priors)}, with commas between.")
        if not any(prior * likelihood for prior, likelihood in zip(priors, likelihoods, strict=True)):
            raise Refusal("By these numbers that result can't happen, so there is nothing to update. Check for a 0.")

    @property
    def is_screening(self) -> bool:
        return self.likelihoods is None

    @property
    def table(self) -> tuple[tuple[Fraction, ...], tuple[Fraction, ...]]:
        """Each hypothesis's prior, adding up to 1, and each one's likelihood."""
        rate, catches, clears = self.base_rate, self.sensitivity, self.specificity
        if self.likelihoods:
            if (rate, catches, clears, self.result) != (None, None, None, "positive"):
                raise Refusal(f"Those are two ways to give one problem, so use just one. {_WAYS}")
            return self._scaled_priors(len(self.likelihoods.items)), self.likelihoods.items
        if rate is None or catches is None or clears is None or self.priors:
            raise Refusal(_WAYS)
        return (rate, 1 - rate), (catches, 1 - clears) if self.result == "positive" else (1 - catches, clears)

    def _scaled_priors(self, count: int) -> tuple[Fraction, ...]:
        if count < 2:
            raise Refusal(f"Bayes' rule needs a likelihood for each of at least two hypotheses. {_WAYS}")
        weights = self.priors.items if self.priors else (Fraction(1),) * count
        if len(weights) == count - 1 and sum(weights) <= 1:
            weights += (1 - sum(weights, Fraction()),)
        if len(weights) != count:
            raise Refusal(f"There are {count} likelihoods, so `priors` needs {count} numbers too.")
        total, are_counts = sum(weights, Fraction()), all(weight.denominator == 1 for weight in weights)
        if not total or not (are_counts or abs(total - 1) < _ROUNDED):
            raise Refusal(f"The priors add up to {float(100 * total):.6g}%, not 100%. Is a hypothesis missing?")
        return tuple(weight / total for weight in weights)
