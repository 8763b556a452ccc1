"""A faulty data file is named, with its entry."""

import pytest

from twosided.core.content import FaultyContent, load
from twosided.teaching.lessons.catalogue import Lesson
from twosided.teaching.questions.catalogue import Topic

TOPIC = 'title = "T"\norder = 1\nschool = "both"\n[questions.coin]\ntext = "?"\nexplanation = "!"\n'
LESSON = (
    'title = ""\norder = 1\nexample = ""\npoint = ""\nrecap = ""\nsuggestion = ""\n[[step]]\nheadline = ""\ntext = ""\n'
)


@pytest.mark.parametrize(
    ("model", "text", "fault"),
    [
        (Topic, TOPIC, "questions.coin: .*an answer, or else"),
        (Topic, TOPIC + 'answer = { value = "1", form = "odds" }', "questions.coin.answer.form"),
        (Topic, TOPIC + "text = 2\n", "line 7"),
        (Lesson, LESSON + 'figrue = "x"', "step.0.figrue"),
        (Lesson, LESSON + 'reveal = { headline = "", text = "" }', "step.0: .*guesses and a reveal"),
    ],
)
def test_a_fault_names_its_file_and_entry(tmp_path, monkeypatch, model, text, fault):
    (folder := tmp_path / tmp_path.name / "data").mkdir(parents=True)
    (folder.parent / "__init__.py").touch()
    (folder / "faulty.toml").write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(FaultyContent, match=f"faulty.toml: .*{fault}"):
        load(tmp_path.name, model)
