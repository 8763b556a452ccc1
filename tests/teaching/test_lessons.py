"""Every path of every lesson: through the real bot and the stand-in, in the terminal, and on awkward data."""

import re
import shlex
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from running import check_reply, cli, labels, running_bot
from twosided.core.answer import explain
from twosided.core.coins import Flips
from twosided.core.errors import Refusal
from twosided.teaching.lessons import answer as lessons
from twosided.teaching.lessons.catalogue import titles
from twosided.teaching.requests import LessonRequest, from_token
from twosided.workers import jobs

TOPICS = list(titles())
BILLION = 10**9
AWKWARD = [
    *("H", "T", "HT", "20/20", "0/20", "50/100", "HHHHHHHHT", "HHT" * 1000, "500500/1000000", "laplace", "bartos"),
    *(f"{heads}/{BILLION}" for heads in (1, BILLION // 2, BILLION)),
]
STEERING = ("Back", "Next")


def screens(start):
    """Each request that this lesson's buttons lead to, with its answer."""
    found, waiting = {}, [start]
    while waiting:
        request = waiting.pop()
        if request not in found:
            found[request] = explain(request)
            waiting += [link.request for link in found[request].links if link.request.topic == start.topic]
    return found


def check_lesson(start):
    found = screens(start)
    for request, answer in found.items():
        check_reply(jobs.ready(request, replace(answer, figure=None)))
        text = "\n".join([answer.headline, answer.reading, *answer.paragraphs])
        assert len(text) < 1200 and not re.search(
            r"[{}]|\ba (?!one)[aeio]|\b1 (heads|tails|flips)| [.,](?!\d)", text
        ), text
        assert all(len(line) <= 36 for block in text.split("```")[1::2] for line in block.splitlines()), text
        assert all(link.in_place and len(link.label) < 38 and len(link.request.token) < 80 for link in answer.links)
        names = [link.label for link in answer.links]
        guesses = [link.request for link in answer.links if link.request.guess is not None]
        if guesses:
            assert names[len(guesses) :] == ["Back"] * bool(request.step)
            verdicts = [found[guess].paragraphs[0] for guess in guesses]
            assert any("which is right" in verdict for verdict in verdicts)
            replies = [verdict.split("** ", 1)[1] for verdict in verdicts]
            assert all(replies) and len(set(replies)) > 1
        else:
            assert names[:-1] == ["Back"] and answer.links[-1].primary
            assert (names[-1] == "Next") != ("**Try it:**" in text)
    return found


def test_there_are_eleven_in_teaching_order():
    expected = "surprise eleven-coins information bet priors stopping peeking lindley intervals base-rate disguise"
    assert expected.split() == TOPICS


@pytest.mark.parametrize("topic", TOPICS)
@pytest.mark.parametrize("data", [None, f"{BILLION // 2}/{BILLION}"])
async def test_every_path_through_discord(discord, topic, data):
    user = discord.user()
    message = (await discord.slash(user, "lesson", topic=topic, **({"data": data} if data else {}))).reply
    steps, plots = int(re.search(r"step 1 of (\d)", message.text)[1]), set()
    assert 3 <= steps <= 6 and "Next" not in labels(message)

    async def press(label):
        assert (await discord.click(user, message, label)).reply is message
        plots.update(plot.description for plot in message.files)

    for step in range(1, steps):
        assert f"Lesson: {titles()[topic]}, step {step} of {steps}" in message.text
        question = message.text
        for place, guess in enumerate(label for label in labels(message) if label not in STEERING):
            if place:
                await press("Back")
                assert message.text == question
            await press(guess)
            assert f"You chose “{guess}”" in message.text and labels(message) == list(STEERING)
        await press("Next")
    assert plots and "Try it" in message.text
    ending = message.text
    await press("Back")
    assert f"step {steps - 1} of" in message.text
    if "Next" not in labels(message):
        await press(labels(message)[0])
    await press("Next")
    assert message.text == ending
    await press(labels(message)[-1])
    assert f"{titles()[TOPICS[(TOPICS.index(topic) + 1) % len(TOPICS)]]}, step 1" in message.text
    assert ("Worked example" in message.text) == (data is None)


@pytest.mark.parametrize("topic", TOPICS)
@pytest.mark.parametrize("data", [None, *AWKWARD], ids=lambda data: str(data)[:24])
def test_every_screen_holds_up_and_the_command_works(topic, data):
    found = check_lesson(LessonRequest.read(topic=topic, data=data))
    for figure in {answer.figure.alt: answer.figure for answer in found.values() if answer.figure}.values():
        assert len(figure.alt) <= 1024 and not re.search(r"\b(nan|inf|None)\b", figure.alt)
        assert all(panel.x.low < panel.x.high and panel.y.low < panel.y.high for panel in figure.panels)
    assert all(from_token(request.token).token == request.token for request in found if request.step)
    (ending,) = {answer.paragraphs[-1] for answer in found.values() if "In a terminal" in answer.paragraphs[-1]}
    assert cli(*shlex.split(ending.split("`")[1])[1:], "--json").exit_code == 0


@pytest.mark.parametrize("topic", TOPICS)
async def test_the_command_to_try_works_in_discord(discord, topic):
    text = "\n".join(part for answer in screens(LessonRequest(topic)).values() for part in answer.paragraphs)
    command, options = re.search(r"\*\*Try it:\*\* `/(coin \w+) (.*?)`", text).groups()
    typed = dict(option.split(":", 1) for option in options.split())
    reply = (await discord.slash(discord.user(), command, **typed)).reply
    assert reply.files and not reply.ephemeral


@settings(max_examples=15)
@given(st.sampled_from([3, 30, 3000]).flatmap(lambda most: st.tuples(st.integers(0, most), st.integers(1, most))))
def test_any_counts_give_whole_lessons(counts):
    for topic in TOPICS:
        check_lesson(LessonRequest(topic, Flips(*counts)))


@pytest.mark.parametrize("data", ["laplace", "bartos"])
@pytest.mark.parametrize("topic", [topic for topic in TOPICS if topic != "disguise"])
def test_births_and_landings_are_never_called_heads(topic, data):
    for answer in screens(LessonRequest.read(topic=topic, data=data)).values():
        text = " ".join(
            [answer.headline, answer.reading, *answer.paragraphs, answer.figure.alt if answer.figure else ""]
        )
        assert not re.search(r"\b(heads?|tails)\b", text.replace("shaded tails", "")), text


@pytest.mark.parametrize("topic", TOPICS)
def test_a_question_does_not_show_the_number_that_it_asks_for(topic):
    found = screens(LessonRequest(topic))
    for request, reveal in found.items():
        if request.guess is not None:
            question = found[LessonRequest(topic, None, request.step)]
            shown = " ".join([question.headline, *question.paragraphs, question.figure.alt if question.figure else ""])
            for number in re.findall(r"\d+\.\d+%?", reveal.headline)[-1:]:
                assert number not in shown


@pytest.mark.parametrize("typed", ["BET", " Bet ", "the bet"])
def test_a_topic_may_be_typed_in_any_case_or_by_title(typed):
    assert explain(LessonRequest(typed)).links == explain(LessonRequest("bet")).links


async def test_an_unknown_topic_lists_the_topics(discord):
    reply = (await discord.slash(discord.user(), "lesson", topic="**dice**")).reply
    assert reply.ephemeral and "`**dice**`" in reply.text and all(f"`{topic}`" in reply.text for topic in TOPICS)


@pytest.mark.parametrize(("step", "guess"), [(-1, None), (9, None), (0, 7), (0, -1), (2, 0), (4, 0)])
def test_a_step_that_does_not_exist_offers_the_start(step, guess):
    with pytest.raises(Refusal) as refusal:
        explain(LessonRequest("bet", None, step, guess))
    assert [link.request for link in refusal.value.links] == [LessonRequest("bet")]


async def test_a_lesson_carries_on_with_its_flips_after_a_restart(tmp_path):
    async with running_bot(tmp_path) as discord:
        user = discord.user()
        message = (await discord.slash(user, "lesson", topic="peeking", data="H" * 6 + "HT" * 70)).reply
        await discord.click(user, message, "5% or less")
        await discord.relaunch()
        await discord.click(user, message, "Next")
        assert "stopped at flip 6" in message.text and "After all 146 flips" in message.text


def test_a_lesson_runs_in_the_terminal():
    result = cli("lesson", "stopping", "--data", "7/9", stdin="1\nnext\n3\nnext\nnext\nq\n")
    assert result.exit_code == 0
    assert re.search(r"(?s)0\.0898.*0\.0352.*one posterior.*step 4 of 4.*twosided test 7/9", result.stdout)


def test_warming_up_leaves_the_examples_ready():
    lessons._study.cache_clear()
    lessons.warm_up()
    assert lessons._study.cache_info().currsize == len(TOPICS)
