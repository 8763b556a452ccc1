"""What a student sees in a lab before the reveal."""

import json
import re
from fractions import Fraction
from math import comb

import pytest

from twosided.core.errors import Refusal
from twosided.teaching.labs.answer import take_turn
from twosided.teaching.labs.kinds import FORMS, LABS

SEED = 2024
INVENTED = "HTHHTTHTHT" * 5
FINISH = {"intervals": ("join", ""), "bag": ("guess", "30%"), "peek": ("flip-all", ""), "fake": ("invent", INVENTED)}


def play(kind, *moves, student=1, seed=SEED):
    turn = take_turn(kind, seed, student, None, "join")
    for move in moves:
        turn = take_turn(kind, seed, student, turn.state, *([move] if isinstance(move, str) else move))
    return turn


def stored(turn):
    return json.loads(turn.state)


def two_sided_p(order):
    most = max(order.count("H"), order.count("T"))
    return min(1, Fraction(2 * sum(comb(len(order), k) for k in range(most, len(order) + 1)), 2 ** len(order)))


@pytest.mark.parametrize("kind", LABS)
def test_every_control_fits_discord(kind):
    assert len(LABS[kind].summary) < 90 and len(LABS[kind].join_label) <= 38
    for action in (*play(kind).actions, *play(kind, FINISH[kind]).actions):
        assert re.fullmatch(r"[a-z0-9-]{1,12}", action.key) and len(action.label) <= 38
        assert action.form == FORMS.get(action.key)
    assert all(max(len(form.title), len(form.label)) <= 45 and len(form.placeholder) <= 100 for form in FORMS.values())


@pytest.mark.parametrize("kind", LABS)
def test_a_coin_is_fixed_by_the_lab_and_the_student(kind):
    done = play(kind, FINISH[kind])
    assert play(kind, FINISH[kind], FINISH[kind], "join", "no-such-button") == done
    assert stored(play(kind, FINISH[kind], student=2))["flips"] != stored(done)["flips"]
    assert stored(play(kind, FINISH[kind], seed=SEED + 1))["flips"] != stored(done)["flips"]


@pytest.mark.parametrize("kind", LABS)
def test_a_state_holds_only_what_its_student_has_seen(kind):
    for turn in (play(kind), play(kind, FINISH[kind])):
        state = stored(turn)
        assert state.keys() <= {"flips", "guess", "invented"}
        assert state.get("flips", "") in re.sub(r"\s", "", turn.text)


@pytest.mark.parametrize("kind", ["intervals", "bag"])
def test_the_same_flips_read_the_same_whatever_the_secret(kind):
    state = play(kind, FINISH[kind]).state
    assert len({take_turn(kind, seed, seed, state, "join") for seed in range(40)}) == 1


def test_a_running_lab_deals_the_same_flips_after_an_upgrade():
    assert play("intervals").state == '{"flips":"THTHTTHHHTHTTTTTHTTT"}'


def test_a_student_gets_both_intervals():
    text = take_turn("intervals", SEED, 1, '{"flips":"THHTHHHTTTHHTHTHHTHH"}', "join").text
    assert "confidence interval: 0.361 to 0.809" in text and "credible interval: 0.384 to 0.782" in text


@pytest.mark.parametrize(
    ("typed", "guess", "echo"),
    [
        *((typed, 0.3, "30%") for typed in ("30%", "30", " 0.3 ", "0,3", "3/10", "3 in 10", "30 percent")),
        ("0", 0, "0%"),
        ("100", 1, "100%"),
        ("1%", 0.01, "1%"),
        ("0.5%", 0.005, "0.5%"),
        ("1/3", 1 / 3, "33.3%"),
        ("99.99999999999%", 0.9999999999999, "over 99.9%"),
    ],
)
def test_a_probability_is_read_as_people_type_it(typed, guess, echo):
    turn = play("bag", ("guess", "90%"), ("guess", typed))
    assert stored(turn)["guess"] == guess and f"You say {echo} " in turn.text


@pytest.mark.parametrize(
    ("kind", "move", "cause"),
    [
        ("bag", ("guess", "1"), "`1%` or `100%`"),
        ("bag", ("guess", "50/50"), "evens"),
        ("bag", ("guess", "150"), "from 0% to 100%"),
        ("bag", ("guess", "-0.2"), "from 0% to 100%"),
        ("bag", ("guess", "fair"), "can't read"),
        ("bag", ("guess", ""), "can't read"),
        ("fake", ("invent", INVENTED[:43]), r"(?s)43 flips.*7 more.*HTHHTTHTHT"),
        ("fake", ("invent", "25/50"), "about the order"),
        ("fake", ("invent", INVENTED + "G"), r"(?s)can't read `G`.*at least 50"),
        ("fake", ("invent", " "), "no flips"),
        ("dice", "join", "no lab called"),
    ],
)
def test_bad_input_names_its_cause(kind, move, cause):
    with pytest.raises(Refusal, match=cause):
        play(kind, move)


@pytest.mark.parametrize(
    "typed",
    [INVENTED.lower(), ", ".join(INVENTED), "\n".join(INVENTED), INVENTED.replace("H", "1").replace("T", "0")],
)
def test_invented_flips_are_read_as_people_type_them(typed):
    assert stored(play("fake", ("invent", typed)))["invented"] == INVENTED


def test_extra_invented_flips_are_dropped_openly_and_the_first_try_stands():
    turn = play("fake", ("invent", INVENTED + "HHH"))
    assert "first 50 of your 53" in turn.text
    assert take_turn("fake", SEED, 1, turn.state, "invent", "T" * 50).state == turn.state
    assert stored(turn)["invented"] == INVENTED and "flips" not in stored(play("fake"))


@pytest.mark.parametrize("student", range(25))
def test_every_peek_button_stops_at_the_first_dip(student):
    turn = play("peek", "flip-all", student=student)
    order = stored(turn)["flips"]
    dips = [two_sided_p(order[:flips]) <= Fraction(1, 20) for flips in range(1, len(order) + 1)]
    assert not any(dips[:-1]) and (dips[-1] or len(order) == 100) and not turn.actions
    assert ("You did it" in turn.text) == dips[-1]
    assert float(re.search(r"p = ([\d.]+)", turn.text)[1]) == pytest.approx(two_sided_p(order), rel=5e-3)
    assert play("peek", *["flip"] * 101, student=student) == turn == play("peek", *["flip-some"] * 10, student=student)
    assert stored(play("peek", "flip", "flip-some", student=student))["flips"] == order[:11]
