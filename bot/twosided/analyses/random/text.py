"""What /coin random says."""

import math

from twosided.analyses.verdict import Standoff, standoff
from twosided.core.coins import LEVEL
from twosided.core.markup import counted
from twosided.prose import terms
from twosided.prose.glance import Paragraph
from twosided.prose.numbers import from_log, p_equals, percent
from twosided.prose.words import AGREE, DIFFER, THRESHOLD, Words, evidence, times_as_likely
from twosided.stats.chance import Chance
from twosided.stats.randomness import OrderTest, Randomness, expected_runs, transitions


def _p(chance: Chance, test: OrderTest) -> str:
    return p_equals(chance) if test.is_exact else p_equals(chance).replace("=", "≤")


def frequentist(result: Randomness) -> Paragraph:
    return [
        f"**Frequentist: {_p(result.p, result.stronger)}, {'' if result.is_significant else 'not '}significant.**",
        f"It has {counted(result.runs.seen, 'run')} (stretches of one outcome). "
        f"Shuffling gives {_average_runs(result)} on average.",
    ]


def _average_runs(result: Randomness) -> str:
    mean = expected_runs(result.flips)
    return f"{mean:,.0f}" if mean >= 1000 or mean.is_integer() else f"{mean:.1f}"


def bayesian(result: Randomness) -> Paragraph:
    return [
        f"**Bayesian: {evidence(-result.log_bf_memory, 'no memory', 'memory')}.**",
        "(Memory: one result sways the next.)",
    ]


def _weighed(result: Randomness) -> str:
    return f"{times_as_likely(-result.log_bf_memory, 'no memory', 'memory')} (the Bayes factor)."


def _oddity(result: Randomness) -> str:
    test = result.stronger
    if test is result.runs:
        return "switch sides too often" if test.is_high else "switch sides too seldom"
    return "have too long a run" if test.is_high else "lack the long runs that chance makes"


def diagnose(result: Randomness) -> tuple[str, Paragraph]:
    if not result.flips.heads or not result.flips.tails:
        return "With one outcome, there is no order to judge.", [f"{AGREE} Every shuffle of these results is the same."]
    oddity, weighed = f"The results {_oddity(result)}.", _weighed(result)
    match standoff(result.is_significant, -result.log_bf_memory):
        case Standoff.BOTH_DOUBT:
            return "Both doubt that this order is random.", [f"{AGREE} {oddity} {weighed}"]
        case Standoff.ONLY_TEST_DOUBTS | Standoff.OPPOSED:
            cause = (
                "The Bayesian looks only one step back."
                if result.stronger is result.longest
                else "The Bayesian needs a rival that does clearly better."
            )
            return "Only the test doubts this order.", [f"{DIFFER} {oddity} {cause}", weighed]
        case Standoff.ONLY_FACTOR_DOUBTS:
            return "Only the Bayesian doubts this order.", [
                f"{DIFFER} {_holding_back(result)} {weighed}",
                "A Bayes factor has no cut-off to meet.",
            ]
        case Standoff.UNDECIDED:
            return "Neither can tell whether this order is random.", [f"{AGREE} {_holding_back(result)} {weighed}"]
        case Standoff.NEITHER_DOUBTS:
            return "Neither finds a pattern in this order.", [
                f"{AGREE} {_holding_back(result)} {weighed}",
                "A careful fake would pass too.",
            ]


def _holding_back(result: Randomness) -> str:
    flips = result.flips
    # The smallest tail holds at least one order, and is doubled twice.
    if flips.total < 100 and math.comb(flips.total, flips.heads) * (1 - LEVEL) < 4:
        return "There are too few orders for any to be significant."
    return "The runs are not odd enough to reject chance."


def explanation(result: Randomness, words: Words) -> list[str]:
    runs, longest = result.runs, result.longest
    shares = [
        f"{after.heads:,} of {after.total:,} times after {side}"
        for after, side in zip(transitions(result.flips.order), "HT", strict=True)
        if after.total
    ]
    return [
        f"Write H for {words.heads} and T for {words.tails}. A *run* is an unbroken stretch of one letter, so HHTH has "
        "three. People who invent data tend to switch too often, and to avoid long runs.",
        "**The frequentist** imagines shuffling your results. "
        "A *p-value* is how often a shuffle looks at least as odd. "
        f"You have {counted(runs.seen, 'run')}, where shuffles average {_average_runs(result)} ({_p(runs.p, runs)}). "
        f"Your longest is {longest.seen:,} ({_p(longest.p, longest)}).",
        f"Two tests mean two chances of a false alarm. So the smaller p-value is doubled, up to 1: "
        f"{_p(result.p, result.stronger)}. A p-value of {THRESHOLD} or less is called *significant*.",
        "**The Bayesian** asks whether there is *memory*: does the chance of H depend on the letter before? "
        + (f"Here H came {' and '.join(shares)}." if shares else ""),
        f"{terms.BAYES_FACTOR} {_weighed(result)}",
        "Neither can say *why* an order is odd: it may be invented, sorted, or luck. Nor can they show that data are "
        "real. A careful fake, or a pattern that they don't look for, would pass.",
    ]


def working(result: Randomness, words: Words) -> list[str]:
    flips = result.flips

    def line(name: str, test: OrderTest) -> str:
        tail = f"or more: {percent(test.at_least)}" if test.is_high else f"or fewer: {percent(test.at_most)}"
        bound = "" if test.is_exact else " at most"
        return f"- {name} {test.seen:,} {tail}{bound}. Doubled for two sides: {_p(test.p, test)}"

    (a, b), (c, d) = ((after.heads + 1, after.tails + 1) for after in transitions(flips.order))
    return [
        f"**Frequentist.** If the {words.flips} are independent, with one chance for all, every order of these "
        "results is equally likely. Each test takes the smaller tail among those orders. No p-value goes above 1.\n"
        f"- Average runs: 1 + 2 × {flips.heads:,} × {flips.tails:,} ÷ {flips.total:,} = {_average_runs(result)}\n"
        f"{line('Runs,', result.runs)}\n{line('Longest run,', result.longest)}\n"
        f"- The smaller, doubled for two tests (Bonferroni): **{_p(result.p, result.stronger)}**",
        f"**Bayesian.** The first result is taken as given. With memory, the {words.chance} has one flat prior after "
        f"H and another after T, and the posteriors are Beta({a}, {b}) and Beta({c}, {d}). Without, it "
        "has one. B(a, b) is (a − 1)! × (b − 1)! ÷ (a + b − 1)!.\n"
        f"- BF₁₀, for memory: B({a}, {b}) × B({c}, {d}) ÷ B({a + c - 1}, {b + d - 1}) = "
        f"**{from_log(result.log_bf_memory)}**\n"
        f"- BF₀₁, against: {from_log(-result.log_bf_memory)}",
        "To get the odds that the data were made up, you would also need a model of the faker, and prior odds.",
    ]
