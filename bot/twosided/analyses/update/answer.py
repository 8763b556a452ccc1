"""Puts the reply to /coin update together."""

import math
from dataclasses import replace
from random import Random

from twosided.analyses.in_brief import frequentist
from twosided.analyses.test import answer as fairness
from twosided.analyses.test.figure import posterior_panel
from twosided.analyses.test.request import TestRequest
from twosided.analyses.test.why import diagnose
from twosided.analyses.update.figure import figure
from twosided.analyses.update.request import UpdateRequest
from twosided.analyses.update.text import belief, belief_story, p_story, significant_flips, working
from twosided.core import limits
from twosided.core.answer import Answer
from twosided.core.coins import Flips
from twosided.core.figure import Figure
from twosided.core.links import Link
from twosided.prose.numbers import interval
from twosided.prose.words import Words, needing_a_posterior, portable, read_as
from twosided.stats.fairness import Fairness
from twosided.stats.updating import Trail, follow

_MOST_SHUFFLED = 200


def explain(request: UpdateRequest) -> Answer:
    flips, words = request.data, Words.of(request.data)
    result = Fairness(flips.counts, request.prior)
    with needing_a_posterior(request.prior, flips):
        verdict, why = diagnose(result, words, most_notes=1)
    answer = Answer(
        f"After {words.count(flips.total, 'flips')}, {verdict[0].lower()}{verdict[1:]}",
        read_as(flips),
        (),
        links=[Link("See the full test", TestRequest(portable(flips), request.prior))],
        facts=lambda: fairness.facts(result),
        offers_priors=True,
    )
    order = known_order(flips, limits.SEQUENCE)
    if not order:
        return _in_one_step(answer, result, words, why)
    trail = follow(order, request.prior)
    gaps = f" Followed at {trail.flips.size} checkpoints; the flips between them were not examined."
    return replace(
        answer,
        reading=answer.reading + (gaps if not trail.is_complete else ""),
        paragraphs=[p_story(trail, result), belief(result, words) + belief_story(trail), why],
        figure=figure(trail, result),
        working=lambda: working(trail, result),
        facts=lambda: {**fairness.facts(result), **_trail_facts(trail)},
    )


def known_order(flips: Flips, longest: int) -> str:
    """Counts give the order too when every flip is the same. It is spelt out up to `longest` flips."""
    is_known = not (flips.heads and flips.tails) and flips.total <= longest
    return "H" * flips.heads + "T" * flips.tails if is_known else flips.order


def _in_one_step(answer: Answer, result: Fairness, words: Words, why: str) -> Answer:
    flips, links = result.flips, list(answer.links)
    if flips.total <= _MOST_SHUFFLED:
        shuffled = "".join(Random(str(flips)).sample("H" * flips.heads + "T" * flips.tails, flips.total))
        links.insert(0, Link("Watch one possible order", UpdateRequest(Flips.in_order(shuffled), result.prior)))
    hint = " To see the path, give the flips one by one, like `HHTHT`." if not flips.experiment else ""
    alt = (
        f"The prior and the posterior for the {words.chance}, with a credible interval of {interval(result.credible)}."
    )
    return replace(
        answer,
        reading=f"{answer.reading} Counts make one update, which ends where any order would.{hint}",
        paragraphs=[frequentist(result), belief(result, words), why],
        figure=Figure([posterior_panel(result, words)], alt),
        links=links,
        working=fairness.explain(TestRequest(flips, result.prior)).working,
    )


def _trail_facts(trail: Trail) -> dict[str, object]:
    return {
        "checkpoints": trail.flips.tolist(),
        "significant_at": significant_flips(trail),
        "posterior_means": [None if math.isnan(mean) else mean for mean in trail.mean.tolist()],
    }
