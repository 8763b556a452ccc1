"""What an outage does to each kind of timer."""

import pytest

from twosided.classroom.homework import Homework
from twosided.classroom.quiz import Quiz

HOUR = 3600
COMMON = {"guild_id": 1, "channel_id": 1, "title": "", "created_at": 0, "size": 3, "message_id": 5}
QUIZ = Quiz(**COMMON, seconds=60, timer_at=60)


def test_a_timed_quiz_runs_itself_but_not_on_to_an_empty_room():
    assert QUIZ.after_timer(60, was_answered=True).after_timer(80, was_answered=True).position == 1
    assert QUIZ.after_timer(60, was_answered=False).timer_at is None


@pytest.mark.parametrize(("since", "now", "closes"), [(20, 100, 140), (20, 25, 65), (59, 100, 110), (61, 100, 60)])
def test_a_question_gets_back_what_it_had_left(since, now, closes):
    assert QUIZ.after_outage(since, now).timer_at == closes


def test_after_a_long_outage_a_question_waits_for_its_host():
    woken = QUIZ.after_outage(20, HOUR)
    assert (woken.phase, woken.timer_at) == ("open", None)


@pytest.mark.parametrize(
    ("since", "now", "due"),
    [(99, 101, 103), (97, 99.9, 102.8), (80, 88, 100), (50, 200, 224), (101, 105, 100)],
)
def test_homework_keeps_at_least_as_long_as_the_outage_up_to_a_day(since, now, due):
    homework = Homework(**COMMON, due_at=100 * HOUR, timer_at=100 * HOUR).after_outage(since * HOUR, now * HOUR)
    assert homework.due_at == homework.timer_at == pytest.approx(due * HOUR)


def test_an_outage_after_the_deadline_moves_only_the_extension():
    homework = Homework(**COMMON, due_at=100, timer_at=200).after_outage(150, 250)
    assert (homework.due_at, homework.timer_at) == (100, 350)
