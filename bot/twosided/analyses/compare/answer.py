"""Puts the reply to /coin compare together."""

from dataclasses import replace

from twosided.analyses.compare import text
from twosided.analyses.compare.figure import figure
from twosided.analyses.compare.request import CompareRequest
from twosided.analyses.compare.verdict import Finding
from twosided.analyses.compare.working import working
from twosided.analyses.estimate.request import EstimateRequest
from twosided.core.answer import Answer
from twosided.core.links import Link
from twosided.prose.glance import glance, small_print
from twosided.prose.words import Words, origin
from twosided.stats.chance import LN10
from twosided.stats.comparison import Comparison, fisher
from twosided.stats.textbook import odds_ratio, relative_risk


def explain(request: CompareRequest) -> Answer:
    first, second = request.first.counts, request.second.counts
    words = Words.of(first, second, about=request.about)
    finding = Finding(Comparison(first, second, request.tail, request.level, request.prior), request.method or "exact")
    headline, why = text.diagnose(finding)
    origins = dict.fromkeys(origin(each, words) for each in (request.first, request.second))
    return glance(
        headline,
        text.reading(finding.result, words),
        text.lines(finding, words),
        [why, small_print(text.reversal(finding.result), *origins, if_room=text.gap(finding, words))],
        figure=figure(finding, words.plain),
        further_links=[
            Link(f"Estimate the {name}", EstimateRequest(group, request.level, request.prior, about=request.about))
            for name, group in (("first", first), ("second", second))
        ],
        explanation=lambda: text.explanation(finding, words),
        working=lambda: working(finding, words),
        facts=lambda: _facts(finding),
        request=replace(request, first=first, second=second),
    )


def _facts(finding: Finding) -> dict[str, object]:
    result = finding.result
    first, second = result.first, result.second
    both_ways = fisher(first, second).chance
    risk, odds = (ratio(first, second, result.level) for ratio in (relative_risk, odds_ratio))
    return {
        "first_heads": first.heads,
        "first_flips": first.total,
        "second_heads": second.heads,
        "second_flips": second.total,
        "tail": result.tail,
        "level": float(result.level),
        "prior": str(result.prior),
        "difference": float(result.gap),
        **finding.tests.facts(),
        "chi_square": finding.tests.shortcut.z**2,
        "p_two_sided": both_ways.value,
        "log10_p_two_sided": both_ways.log10,
        "interval": finding.interval,
        "standard_error": finding.wald.standard_error,
        "newcombe": result.newcombe,
        "relative_risk": risk.value,
        "relative_risk_interval": risk.interval,
        "odds_ratio": odds.value,
        "odds_ratio_interval": odds.interval,
        "posterior_mean": result.difference.mean,
        "credible": result.credible,
        "prob_first_higher": result.difference.first_is_higher.value,
        "log10_bf01": result.log_bf_same / LN10,
    }
