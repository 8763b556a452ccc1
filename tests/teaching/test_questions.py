"""The built-in questions are well formed, cover the subject, and cannot be answered without knowing it."""

import re
import subprocess
import sys
from collections import Counter
from functools import cache
from statistics import fmean

import pytest

from running import check_reply, shown_value
from twosided.core.content import read_tables
from twosided.core.figure import Label
from twosided.questions.question import MOST_EXPLANATION_CHARACTERS
from twosided.teaching.misconceptions.catalogue import misconceptions
from twosided.teaching.questions.building import build, figure
from twosided.teaching.questions.catalogue import entry, files, sources, topic_of, topics
from twosided.teaching.requests import from_token
from twosided.workers import jobs

TEMPLATES = [source for source in sources() if entry(source).draw]
CONCEPTS = [source for source in sources() if source not in TEMPLATES]
COMPUTED = [source for source in TEMPLATES if entry(source).right and entry(source).right.value]
PLOTTED = [source for source in sources() if entry(source).plot]
CLAIMS = [source for source in CONCEPTS if entry(source).text.startswith("True or false?")]
WORDED = [source for source in sources() if entry(source).right and source not in COMPUTED + CLAIMS]

HEDGES = re.compile(
    r"\b(can|may|might|could|about|roughly|almost|nearly|near|tends?|depends|probably|some|sometimes|most|seem)\b", re.I
)
ABSOLUTES = re.compile(
    r"\b(always|never|must|all|any|every|only|exactly|nothing|no|cannot|whatever|however|certain|neither)\b", re.I
)
BROKEN = re.compile(
    r"[{}]|\b(nan|inf|None|Undefined|Fraction|array)\b|\b1 (heads|tails|flips)\b|\d{9}|\de[-+]\d|  | [,.]"
)


@cache
def dealt(source):
    return [build(source, seed) for seed in range(200 if source in TEMPLATES else 40)]


def success(strategy, among):
    """How far a strategy beats blind guessing. It scores the options, and guesses among the best."""

    def gain(question):
        scores = [strategy(place, option.text) for place, option in enumerate(question.options)]
        return (scores[question.correct] == max(scores)) / scores.count(max(scores)) - 1 / len(scores)

    return fmean(fmean(map(gain, dealt(source))) for source in among)


def rank(question):
    values = [shown_value(option.text) for option in question.options]
    return sorted(values).index(values[question.correct])


def test_the_bank_is_large_and_even_handed():
    assert len(TEMPLATES) >= 44 and len(CONCEPTS) >= 64 and len(PLOTTED) >= 8
    assert sum(not dealt(source)[0].options for source in TEMPLATES) >= 8
    for kind in (TEMPLATES, CONCEPTS):
        schools = Counter(files()[topic_of(source)].school for source in kind)
        assert abs(schools["frequentist"] - schools["bayesian"]) <= 2 < schools["both"]


def test_ids_are_short_and_unique_across_topics():
    assert 8 <= len(topics()) <= 12
    assert len(sources()) == sum(len(file.questions) for file in files().values())
    assert sources() == [source for topic in topics() for source in sources(topic)]
    assert all(re.fullmatch(r"[a-z0-9-]{1,32}", source) for source in sources())


def test_listing_questions_and_misconceptions_is_light():
    script = (
        "import sys; from twosided.teaching.misconceptions.catalogue import misconceptions; misconceptions();"
        "from twosided.teaching.questions.catalogue import sources; sources();"
        "sys.exit(bool({'numpy', 'scipy', 'jinja2'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@pytest.mark.parametrize("source", sources())
def test_a_question_is_well_formed_for_every_seed(source):
    for seed, question in enumerate(dealt(source)):
        assert (question.source, question.seed, question.topic) == (source, seed, topic_of(source))
        assert question.has_plot == (source in PLOTTED)
        assert len(question.text) <= 300 and 0 < len(question.explanation) <= MOST_EXPLANATION_CHARACTERS // 2
        texts, feedback = [option.text for option in question.options], [option.feedback for option in question.options]
        assert not any(map(BROKEN.search, [question.text, question.explanation, *texts, *feedback])), question
        if not question.options:
            assert "Answer with" in question.text and 0 <= question.tolerance < max(question.value, 1e-9) / 2, question
            continue
        assert len(set(texts)) == len(set(feedback)) == len(texts) >= 2 and all(feedback), question
        assert max(map(len, texts)) <= 80
        for place, option in enumerate(question.options):
            assert option.misconception in ([""] if place == question.correct else misconceptions()), question


def test_a_seed_gives_the_same_question_in_another_process():
    script = (
        "from twosided.teaching.questions.catalogue import sources;"
        "from twosided.teaching.questions.building import build;"
        "print(ascii([build(source, 7) for source in sources()]))"
    )
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert printed.strip() == ascii([dealt(source)[7] for source in sources()])


@pytest.mark.parametrize("source", TEMPLATES)
def test_the_numbers_really_vary(source):
    versions = Counter((question.text, question.right_answer, question.explanation) for question in dealt(source))
    assert len(versions) >= 8 and max(versions.values()) < len(dealt(source)) / 4
    answers = Counter(question.right_answer for question in dealt(source))
    assert len(answers) > 1 or source == "schools-lindley"  # whose point is the same whatever the numbers


@pytest.mark.parametrize("source", COMPUTED)
def test_no_rank_among_a_templates_numbers_wins_half_the_time(source):
    assert max(Counter(map(rank, dealt(source))).values()) < len(dealt(source)) / 2


@pytest.mark.parametrize("offered", [3, 4])
def test_ranks_are_about_equally_common_over_the_bank(offered):
    ranks = Counter(rank(q) for source in COMPUTED for q in dealt(source) if len(q.options) == offered)
    assert [ranks[place] / ranks.total() for place in range(offered)] == pytest.approx(
        [1 / offered] * offered, abs=0.06
    )


@pytest.mark.parametrize("among", [COMPUTED, WORDED, CLAIMS], ids=["computed", "worded", "claims"])
@pytest.mark.parametrize(
    "strategy",
    [
        *(pytest.param(lambda place, _, at=at: place == at, id=f"option {at}") for at in range(4)),
        pytest.param(lambda _, text: len(text), id="longest"),
        pytest.param(lambda _, text: -len(text), id="shortest"),
        pytest.param(lambda _, text: bool(HEDGES.search(text)), id="hedged"),
        pytest.param(lambda _, text: not HEDGES.search(text), id="unhedged"),
        pytest.param(lambda _, text: bool(ABSOLUTES.search(text)), id="absolute"),
        pytest.param(lambda _, text: not ABSOLUTES.search(text), id="not absolute"),
    ],
)
def test_no_guessing_strategy_beats_chance(strategy, among):
    assert abs(success(strategy, among)) < 0.07


def test_the_right_option_is_not_usually_of_middling_length():
    extremes = success(lambda _, text: len(text), WORDED) + success(lambda _, text: -len(text), WORDED)
    assert abs(extremes) < 0.07


@pytest.mark.parametrize("words", [HEDGES, ABSOLUTES], ids=["hedges", "absolutes"])
@pytest.mark.parametrize("present", [True, False])
def test_a_claims_wording_does_not_say_whether_it_is_true(words, present):
    claims = [dealt(source)[0] for source in CLAIMS]
    truths = [claim.right_answer == "True" for claim in claims if bool(words.search(claim.text)) == present]
    assert 0.35 <= fmean(truths) <= 0.65


@pytest.mark.parametrize("source", PLOTTED)
def test_a_plot_draws_and_keeps_its_answer_to_itself(source):
    for question in dealt(source)[:15]:
        drawn = figure(source, question.seed)
        (panel,) = drawn.panels
        assert 60 < len(drawn.alt) < 500 and not BROKEN.search(drawn.alt + panel.title), drawn.alt
        if question.options:
            answer = question.right_answer
        else:
            answer = f"{question.value:.1%}" if question.tolerance else f"{question.value:g} of"
        labels = [mark.text for mark in panel.marks if isinstance(mark, Label)]
        said = " ".join([drawn.alt, panel.title, *labels])
        assert not re.search(rf"(?<![\d.]){re.escape(answer)}(?!\d)", said), question
    assert jobs.draw(drawn).png.startswith(b"\x89PNG")


def test_every_misconception_is_caught_by_some_question():
    caught = {option.misconception for source in sources() for q in dealt(source) for option in q.options}
    assert caught - {""} == set(misconceptions())
    assert len(misconceptions()) == sum(map(len, read_tables("twosided.teaching.misconceptions").values()))


def test_every_misconception_fits_its_chart_and_its_button():
    assert len({mistake.name for mistake in misconceptions().values()}) == len(misconceptions())
    for mistake in misconceptions().values():
        assert len(mistake.name) <= 60 and len(mistake.label) < 38, mistake
        assert from_token(mistake.link.request.token) == mistake.link.request


@pytest.mark.parametrize("token", sorted({mistake.link.request.token for mistake in misconceptions().values()}))
def test_every_misconceptions_button_gives_a_reply(token):
    check_reply(jobs.reply(from_token(token)))


@pytest.mark.parametrize("source", [source for source in sources() if entry(source).answer])
def test_only_a_chance_can_be_answered_as_a_percentage(source):
    assert {question.whole for question in dealt(source)} == {1 if entry(source).answer.form == "chance" else None}
