"""A lab's reveal: its counts, its long-run values, and whom it shows."""

import json
import math
import random
import re
from dataclasses import replace
from fractions import Fraction
from itertools import groupby, product

import numpy as np
import pytest
from scipy.stats import beta, binom

from running import DATA, check_reply
from twosided.core.coins import Flips, RunEvent
from twosided.stats.detection import Verdicts, false_alarm_rates
from twosided.stats.prediction import chance_at
from twosided.stats.randomness import Randomness
from twosided.teaching.labs import answer as labs
from twosided.teaching.labs.answer import take_turn
from twosided.teaching.labs.kinds import LABS
from twosided.teaching.requests import LessonRequest
from twosided.workers import jobs

SEED, CROWD = 11, 4000


def reveal(kind, seed, states, viewer=None):
    return labs.reveal(
        kind, seed, json.dumps({student: json.loads(state) for student, state in states.items()}), viewer
    )


def invent(student, switching=0.6, flips=50):
    draw, order = random.Random(student).random, "HT"[student % 2]
    while len(order) < flips:
        order += "HT"[(order[-1] == "H") == (draw() < switching)]
    return order


def finished(kind, size, seed=SEED):
    def move(student):
        moves = {"bag": ("guess", "20%"), "peek": ("flip-all",), "fake": ("invent", invent(student))}
        return moves.get(kind, ("join",))

    return {student: take_turn(kind, seed, student, None, *move(student)).state for student in range(size)}


def text_of(answer):
    return "\n".join([answer.headline, answer.reading, *answer.paragraphs])


def row(answer, label):
    """The counts in a row of the table, and its long-run value."""
    line = re.search(rf"^{label} +(.*)$", text_of(answer), re.MULTILINE)[1]
    counts = [tuple(map(int, pair)) for pair in re.findall(r"(\d+)/(\d+)", line)]
    return counts, None if line.endswith("–") else float(line.split()[-1].rstrip("%")) / 100


def check_rate(answer, label, exact):
    [(part, whole)], shown = row(answer, label)
    assert shown == pytest.approx(exact, rel=5e-3)
    assert abs(part / whole - exact) < 3.5 * math.sqrt(exact * (1 - exact) / whole)


def test_peeking_rates_match_the_reference():
    cases = json.loads((DATA / "reference/stopping.json").read_text())["peeking"]
    exact = next(case for case in cases if case["max_flips"] == 100)
    states = finished("peek", CROWD)
    answer = reveal("peek", SEED, states)
    check_rate(answer, "p, peeking", exact["p_ever_significant"])
    check_rate(answer, "p, one look", exact["p_significant_single_look"])
    check_rate(answer, "Factor > 20", exact["bf10_ever_above_20"])
    check_rate(answer, "Factor > 3", 0.256)
    winners = sum("You did it" in take_turn("peek", SEED, *each, "join").text for each in states.items())
    assert answer.headline.startswith(f"{winners:,} of 4,000 students")


def test_giving_up_lowers_the_headline_but_cannot_bias_the_rate():
    full = reveal("peek", SEED, finished("peek", 200))
    early = {student: take_turn("peek", SEED, student, None, "flip").state for student in range(200)}
    answer = reveal("peek", SEED, early, viewer=0)
    [(dipped, _)], _ = row(full, "p, peeking")
    assert row(answer, "p, peeking") == row(full, "p, peeking")
    assert answer.headline.startswith("0 of 200") and f"{dipped} stopped too soon" in answer.headline
    assert "200 students stopped early" in text_of(answer) and "stopped after 1 flip" in answer.paragraphs[0]


@pytest.mark.parametrize("seed", range(4))
def test_intervals_catch_the_bias_at_their_exact_rates(seed):
    states = finished("intervals", CROWD, seed)
    answer = reveal("intervals", seed, states)
    bias, heads = float(re.search(r"was (0\.\d+)", answer.headline)[1]), np.arange(21)
    seen = [json.loads(state)["flips"].count("H") for state in states.values()]
    catches = {
        "Confidence": np.minimum(binom.cdf(heads, 20, bias), binom.sf(heads - 1, 20, bias)) >= 0.025,
        "Credible": abs(beta.cdf(bias, heads + 1, 21 - heads) - 0.5) <= 0.475,
    }
    for label, caught in catches.items():
        check_rate(answer, label, binom.pmf(heads, 20, bias) @ caught)
        assert row(answer, label)[0] == [(caught[seen].sum(), CROWD)]
    pooled = re.search(r"interval, ([\d.]+) to ([\d.]+),", answer.paragraphs[-1]).groups()
    assert list(map(float, pooled)) == pytest.approx(
        beta.interval(0.95, sum(seen) + 1, 20 * CROWD - sum(seen) + 1), abs=5e-4
    )


def test_the_bag_matches_its_exact_rates_and_scores():
    answer = reveal("bag", SEED, finished("bag", CROWD))
    fair, trick = binom.pmf(range(31), 30, 0.5), binom.pmf(range(31), 30, 0.7)
    assert fair[20:].sum() <= 0.05 < fair[19:].sum()
    check_rate(answer, "False alarms", fair[20:].sum())
    check_rate(answer, "Misses", trick[:20].sum())
    check_rate(answer, "Sig. yet fair", 4 * fair[20:].sum() / (4 * fair + trick)[20:].sum())
    tricks, posterior = row(answer, "Misses")[0][0][1] / CROWD, trick / (4 * fair + trick)
    assert tricks == pytest.approx(0.2, abs=0.02)
    assert f"still {1 - posterior[20]:.1%} likely" in text_of(answer)
    said, bayes, long_run = map(float, re.findall(r"0\.\d+", answer.paragraphs[-1]))
    assert said == pytest.approx(tricks * 0.8**2 + (1 - tricks) * 0.2**2, abs=5e-4)
    assert long_run == pytest.approx(0.8 * fair @ posterior**2 + 0.2 * trick @ (1 - posterior) ** 2, abs=5e-5)
    assert bayes == pytest.approx(long_run, abs=0.01)


def test_real_flips_are_flagged_at_their_exact_rates_and_mild_fakes_usually_pass():
    answer = reveal("fake", SEED, finished("fake", CROWD))
    for approach, exact in zip(("Test", "Bayes"), false_alarm_rates(50, 3), strict=True):
        check_rate(answer, f"{approach}: real", exact)
        [(caught, _)], long_run = row(answer, f"{approach}: fake")
        assert 2 * exact < caught / CROWD < 0.5 and long_run is None
    faked, real = map(float, re.findall(r"([\d.]+)%", answer.paragraphs[-1])[:2])
    assert (faked, real) == pytest.approx((60, 50), abs=0.5)


def verdicts_one_by_one(orders):
    results = [Randomness(Flips.in_order(order)) for order in orders]
    return [each.is_significant for each in results], [each.log_bf_memory > math.log(3) + 1e-9 for each in results]


def test_the_lab_judges_flips_as_coin_random_does():
    orders = ["H" * 50, "T" * 49 + "H", "HT" * 25, "HHTT" * 12 + "HH", "T" * 25 + "H" * 25]
    orders += [invent(student, 0.15 + student / 400) for student in range(300)]
    verdicts = Verdicts(orders, 50, 3)
    assert (verdicts.is_significant.tolist(), verdicts.has_memory.tolist()) == verdicts_one_by_one(orders)


def test_exact_rates_for_real_flips_match_every_sequence_counted():
    orders = ["".join(order) for order in product("HT", repeat=12)]
    rates = false_alarm_rates(12, 3)
    assert min(rates) > 0 and rates == pytest.approx(np.mean(verdicts_one_by_one(orders), axis=1))
    long = sum(any(len(list(run)) >= 5 for _, run in groupby(order)) for order in orders)
    assert chance_at(RunEvent(5, 12, "alike")).exact == Fraction(long, len(orders))


@pytest.mark.parametrize(("kind", "size"), list(product(LABS, [0, 1, 5, 29, 30, 200])))
def test_a_small_class_is_filled_out_openly_and_counted_apart(kind, size):
    states = finished(kind, size, seed=size)
    answer = reveal(kind, size, states)
    for viewer in (None, 0, -1):
        check_reply(jobs.ready(LessonRequest("peeking"), reveal(kind, size, states, viewer)))
    assert (f"{30 - size} simulated classmate" in answer.reading) == (size < 30)
    labels = [getattr(mark, "text", "") for panel in answer.figure.panels for mark in panel.marks]
    assert any("simulated" in label for label in labels) == (size < 30)
    assert re.search(rf"of {size} (?!simulated)" if size else "of 30 simulated", answer.headline)
    if label := {"intervals": "Confidence", "peek": "p, peeking", "fake": "Test: real"}.get(kind):
        assert [whole for _, whole in row(answer, label)[0]] == [count for count in (size, 30 - size) if count > 0]
    assert max(map(len, text_of(answer).split("```")[1].splitlines())) <= 36


@pytest.mark.parametrize("kind", LABS)
def test_only_a_private_copy_picks_anyone_out(kind):
    states = finished(kind, 8)
    public, mine, absent = (reveal(kind, SEED, states, viewer) for viewer in (None, 3, 99))
    assert mine.paragraphs[0].startswith("**You") and "did not take part" in absent.paragraphs[0]
    assert mine.paragraphs[1:] == public.paragraphs == absent.paragraphs[1:]
    assert jobs.draw(absent.figure) == jobs.draw(public.figure) != jobs.draw(mine.figure)
    assert jobs.draw(reveal(kind, SEED, dict(reversed(states.items()))).figure) == jobs.draw(public.figure)


@pytest.mark.parametrize("kind", ["intervals", "fake"])
def test_swapping_students_results_changes_nothing_public(kind):
    states = finished(kind, 8)
    swapped = dict(zip(states, reversed(states.values()), strict=True))
    assert jobs.draw(reveal(kind, SEED, swapped).figure) == jobs.draw(reveal(kind, SEED, states).figure)
    assert reveal(kind, SEED, swapped, 7).paragraphs == reveal(kind, SEED, states, 0).paragraphs


def test_a_private_copy_describes_that_students_flips():
    states = finished("fake", 8) | {3: take_turn("fake", SEED, 3, None, "invent", "HT" * 25).state}
    assert "49 switches and a longest run of 1, and both approaches" in reveal("fake", SEED, states, 3).paragraphs[0]


@pytest.mark.parametrize("kind", ["bag", "fake"])
def test_students_without_an_answer_are_left_out_openly(kind):
    states = finished(kind, 5)
    answer = reveal(kind, SEED, states | {9: take_turn(kind, SEED, 9, None, "join").state}, viewer=9)
    assert "Left out: 1 who joined" in answer.reading and "no mark is yours" in answer.paragraphs[0]
    assert answer.paragraphs[1:] == reveal(kind, SEED, states).paragraphs


@pytest.mark.parametrize("kind", LABS)
def test_every_link_leads_to_an_answer(kind):
    links = reveal(kind, SEED, finished(kind, 1), viewer=0).links
    assert isinstance(links[0].request, LessonRequest)
    for link in links:
        check_reply(jobs.reply(link.request))


@pytest.mark.parametrize("kind", LABS)
def test_a_students_copy_draws_only_their_own_mark_over_the_class(kind):
    first, second = (reveal(kind, SEED, finished(kind, 40), viewer).figure for viewer in (1, 2))
    assert first.panels is second.panels and first.highlights
    assert jobs.draw(first) != jobs.draw(second) and jobs.draw(first) == jobs.draw(
        replace(first, panels=[*first.panels])
    )
