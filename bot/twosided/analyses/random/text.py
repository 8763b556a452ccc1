"""What /coin random says."""

import math

from twosided.analyses.verdict import Standoff, standoff
from twosided.core.coins import LEVEL
from twosided.core.markup import counted
from twosided.prose.numbers import from_log, p_equals, percent
from twosided.prose.words import AGREE, DIFFER, THRESHOLD, evidence, factor
from twosided.stats.chance import Chance
from twosided.stats.randomness import OrderTest, Randomness, expected_runs, transitions


def _p(chance: Chance, test: OrderTest) -> str:
    return p_equals(chance) if test.is_exact else p_equals(chance).replace("=", "≤")


def frequentist(result: Randomness) -> str:
    runs, longest = result.runs, result.longest
    return (
        f"**Frequentist: {_p(result.p, result.stronger)}, {'' if result.is_significant else 'not '}significant at "
        f"{THRESHOLD}.** These flips have {counted(runs.seen, 'run')}, where shuffling them gives "
        f"{_average_runs(result)} on average ({_p(runs.p, runs)}). The longest is {counted(longest.seen, 'flip')} "
        f"({_p(longest.p, longest)}). Both tests are two-sided. Two tests risk more false alarms, so the "
        "smaller p-value is doubled (up to 1)."
    )


def _average_runs(result: Randomness) -> str:
    mean = expected_runs(result.flips)
    return f"{mean:,.0f}" if mean >= 1000 or mean.is_integer() else f"{mean:.1f}"


def bayesian(result: Randomness) -> str:
    log_memory = result.log_bf_memory
    better, worse = ("with", "without") if log_memory > 0 else ("without", "with")
    times = "just" if abs(log_memory) < 1e-9 else f"{factor(log_memory)} times"
    shares = [
        f"{after.heads:,} of {counted(after.total, side)}"
        for after, side in zip(transitions(result.flips.order), ("head", "tail"), strict=True)
        if after.total
    ]
    seen = f" Here a head follows {' and '.join(shares)} (the last flip aside)." if len(shares) == 2 else ""
    return (
        f"**Bayesian: {evidence(-log_memory, 'no memory', 'a coin with memory')}.** A coin has memory if its chance "
        f"of heads depends on the last flip.{seen} With flat priors, this order is {times} as likely {better} memory "
        f"as {worse} it (the Bayes factor)."
    )


def _oddity(result: Randomness) -> str:
    test = result.stronger
    if test is result.runs:
        return "switch sides too often" if test.is_high else "switch sides too seldom"
    return "have too long a run" if test.is_high else "lack the long runs that chance makes"


def diagnose(result: Randomness) -> tuple[str, str]:
    flips = result.flips
    if not flips.heads or not flips.tails:
        return "With only one side, there is no order to judge.", (
            f"{AGREE} Every shuffle of these flips is the same, and nothing shows what follows a "
            f"{'tail' if flips.heads else 'head'}. Whether the count is surprising is a question for `/coin test`."
        )
    verdict = standoff(result.is_significant, -result.log_bf_memory)
    if result.is_significant:
        caution = "Neither can say *why* an order is odd: it may be invented, sorted, badly flipped, or luck."
        if verdict is Standoff.BOTH_DOUBT:
            habit = " Invented flips often do." if result.runs.is_high and result.stronger is result.runs else ""
            return "Both approaches doubt that this order is random.", (
                f"{AGREE} The flips {_oddity(result)}.{habit} A coin with memory predicts this order better. {caution}"
            )
        cause = (
            "The Bayes factor's rival remembers only one flip, so it takes no special note of the longest run."
            if result.stronger is result.longest
            else "The Bayes factor needs a rival that does clearly better, and flat priors spread their bets "
            "over every strength of memory."
        )
        return "The tests doubt this order, but the Bayes factor finds no clear memory.", (
            f"{DIFFER} The tests find that the flips {_oddity(result)}. {cause} {caution}"
        )
    if verdict is Standoff.ONLY_FACTOR_DOUBTS:
        return "The Bayes factor suspects memory, but the tests are not significant.", (
            f"{DIFFER} {_why_the_tests_hold_back(result)} The Bayes factor has no cut-off to meet. It weighs one kind "
            "of pattern, and is not the odds that someone made the flips up."
        )
    caution = "Neither can show that flips are real: a careful fake, or a pattern that they don't look for, would pass."
    if verdict is Standoff.UNDECIDED:
        return "Neither approach can tell whether this order is random.", (
            f"{AGREE} {_why_the_tests_hold_back(result)} The flips fit about as well with memory as without. {caution}"
        )
    return "Neither approach finds a pattern in this order.", (
        f"{AGREE} {_why_the_tests_hold_back(result)} Coins with memory predict the flips worse on average, though "
        f"a slight memory is not ruled out. {caution}"
    )


def _why_the_tests_hold_back(result: Randomness) -> str:
    flips = result.flips
    # The smallest tail holds at least one order, and is doubled twice.
    if flips.total < 100 and math.comb(flips.total, flips.heads) * (1 - LEVEL) < 4:
        return "These flips have too few orders for any of them to be significant."
    return f"The runs are not unusual enough to reject a random order at {THRESHOLD}."


def working(result: Randomness) -> list[str]:
    flips = result.flips

    def line(name: str, test: OrderTest) -> str:
        tail = f"or more: {percent(test.at_least)}" if test.is_high else f"or fewer: {percent(test.at_most)}"
        bound = "" if test.is_exact else " at most"
        return f"- {name} {test.seen:,} {tail}{bound}. Doubled for two sides: {_p(test.p, test)}"

    (a, b), (c, d) = ((after.heads + 1, after.tails + 1) for after in transitions(flips.order))
    return [
        "**Frequentist.** If flips are independent with one bias, whatever it is, every order of the same heads and "
        "tails is equally likely. Each test takes the smaller tail among those orders. No p-value goes above 1.\n"
        f"- Average runs: 1 + 2 × {flips.heads:,} × {flips.tails:,} ÷ {flips.total:,} = {_average_runs(result)}\n"
        f"{line('Runs,', result.runs)}\n{line('Longest run,', result.longest)}\n"
        f"- The smaller, doubled for two tests (Bonferroni): **{_p(result.p, result.stronger)}**",
        "**Bayesian.** The first flip is taken as given. With memory, the chance of heads has one flat prior after a "
        f"head and another after a tail, and the posteriors are Beta({a}, {b}) and Beta({c}, {d}). Without, it "
        "has one.\n"
        f"- BF₁₀, for memory: B({a}, {b}) × B({c}, {d}) ÷ B({a + c - 1}, {b + d - 1}) = "
        f"**{from_log(result.log_bf_memory)}**\n"
        f"- BF₀₁, against: {from_log(-result.log_bf_memory)}",
        "To get the odds that the flips were made up, you would also need a model of the faker, and prior odds.",
    ]
