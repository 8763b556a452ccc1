"""Puts the reply to /coin update together."""

import math
from dataclasses import replace
from random import Random

from twosided.analyses.test import answer as fairness
from twosided.analyses.test import text as test_text
from twosided.analyses.test.explanation import explanation
from twosided.analyses.test.figure import posterior_panel
from twosided.analyses.test.request import TestRequest
from twosided.analyses.test.verdict import Finding
from twosided.analyses.test.why import between_the_schools
from twosided.analyses.test.working import working as test_working
from twosided.analyses.update.figure import figure
from twosided.analyses.update.request import UpdateRequest
from twosided.analyses.update.text import belief_story, moved, p_story, significant_flips, working
from twosided.core import limits
from twosided.core.answer import Answer
from twosided.core.coins import HALF, Flips
from twosided.core.figure import Figure
from twosided.core.links import Link
from twosided.prose.glance import glance, small_print
from twosided.prose.words import Words, needing_a_posterior, origin, portable, read_as
from twosided.stats.fairness import Fairness
from twosided.stats.updating import Trail, follow

_MOST_SHUFFLED = 200


def explain(request: UpdateRequest) -> Answer:
    flips, words = request.data, Words.of(request.data, about=request.about)
    finding = Finding(result := Fairness(flips.counts, request.prior))
    with needing_a_posterior(request.prior, flips, words):
        _ = result.after
    headline, why = between_the_schools(finding, words)
    reading = f"{read_as(flips, words)} Testing against {words.stated(HALF)}."
    lines = [[finding.tests.verdict()], [test_text.bayesian(finding, words)[0], moved(result, words)]]
    links = [Link("See the full test", TestRequest(portable(flips), request.prior, about=request.about))]
    if not (order := known_order(flips, limits.SEQUENCE)):
        alt = (
            f"The prior and the posterior for the {words.plain.chance}, "
            f"with a credible interval of {words.interval(result.credible)}."
        )
        return glance(
            headline,
            reading,
            lines,
            [why, small_print(origin(flips, words), "Counts make one update, which ends where any order would.")],
            figure=Figure([posterior_panel(result, words.plain)], alt),
            links=[*_one_order(request), *links],
            explanation=lambda: explanation(finding, words),
            working=lambda: test_working(finding, words),
            facts=lambda: fairness.facts(result),
            offers_priors=True,
        )
    trail = follow(order, request.prior)
    gaps = "" if trail.is_complete else f"Examined only at {trail.flips.size} checkpoints."
    story = p_story(trail, result, words)
    return glance(
        headline,
        reading,
        lines,
        [[*story, belief_story(trail, words)], small_print(origin(flips, words), gaps)],
        figure=figure(trail, result, words.plain),
        links=links,
        explanation=lambda: [*explanation(finding, words), " ".join([*story, belief_story(trail, words)]).strip()],
        working=lambda: working(trail, result, words),
        facts=lambda: {**fairness.facts(result), **_trail_facts(trail)},
        offers_priors=True,
    )


def known_order(flips: Flips, longest: int) -> str:
    """Counts give the order too when every flip is the same. It is spelt out up to `longest` flips."""
    is_known = not (flips.heads and flips.tails) and flips.total <= longest
    return "H" * flips.heads + "T" * flips.tails if is_known else flips.order


def _one_order(request: UpdateRequest) -> list[Link]:
    flips = request.data
    if flips.total > _MOST_SHUFFLED:
        return []
    shuffled = "".join(Random(str(flips)).sample("H" * flips.heads + "T" * flips.tails, flips.total))
    return [Link("Watch one possible order", replace(request, data=Flips.in_order(shuffled)))]


def _trail_facts(trail: Trail) -> dict[str, object]:
    return {
        "checkpoints": trail.flips.tolist(),
        "significant_at": significant_flips(trail),
        "posterior_means": [None if math.isnan(mean) else mean for mean in trail.mean.tolist()],
    }
