"""What a student sees. After a change that is meant, look at the new pictures and use --snapshot-update."""

import io
import json
import statistics

import numpy as np
import pytest
from PIL import Image, ImageColor, ImageFilter
from syrupy.extensions.image import PNGImageSnapshotExtension

from twosided.core.figure import Axis, Bars, Figure, Label, Panel, Tone
from twosided.teaching.requests import from_token
from twosided.workers import class_jobs, jobs

PICTURES = {
    "test": "test|12/20",
    "test-huge": "test|500030000/1000000000",
    "test-lopsided": "test|0/40|grid:11",
    "predict": "predict|10/14|HH",
    "chance": "chance|at least 7 heads in 10|0.6",
    "update": "update|THHTHHHTTTHH",
    "random": "random|HTHTTHTHTTTHHTTHTHTH",
    "compare": "compare|12/20|5/20",
    "plan": "plan|0.6",
    "test-z": "test|141/190||0.8|less||z|arrivals on time of flights",
    "estimate": "estimate|830/1509|||||supporters of voters",
    "bayes": "bayes||||0.01|0.9|0.91",
    "margin": "plan|||0.03",
    "card": "concept|power",
    "lesson": "lesson|lindley|||0",
}


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), dtype=int)


class AlikeToTheEye(PNGImageSnapshotExtension):
    """Blurred, so that another version's smoothing passes. One wrong digit does not."""

    def matches(self, *, serialized_data, snapshot_data):
        ours, theirs = (
            np.asarray(Image.open(io.BytesIO(png)).convert("RGB").filter(ImageFilter.GaussianBlur(2)), dtype=int)
            for png in (serialized_data, snapshot_data)
        )
        return ours.shape == theirs.shape and np.abs(ours - theirs).max() <= 40


@pytest.fixture
def picture(snapshot):
    return snapshot.use_extension(AlikeToTheEye)


@pytest.mark.parametrize("name", PICTURES)
def test_picture(name, picture):
    assert jobs.reply(from_token(PICTURES[name])).plot.png == picture


def test_a_students_mark_in_a_lab(picture):
    turns = {student: class_jobs.lab_turn("intervals", 3, student, None, "join", "") for student in range(1, 41)}
    states = json.dumps({student: json.loads(turn.state) for student, turn in turns.items()})
    assert class_jobs.lab_reveal("intervals", 3, states, 7).plot.png == picture


def test_text_is_shaped_and_a_long_label_is_cut_to_fit(picture):
    lines = ["p̂ and x̄, H₀: p ≤ 0.5", "guérisons, Ångström, ύψος, успех", "نجاح الطلاب", "$x^2$ \\n", "very " * 40]
    labels = [Label(line, 0, 9 - 2 * place, Tone.INK, "left") for place, line in enumerate(lines)]
    panel = Panel("A title that goes on " * 9, Tone.INK, Axis(0, 10, "and on " * 30), Axis(0, 10), labels)
    assert jobs.draw(Figure([panel], "")).png == picture


def where(png, tone):
    """The middle of what is drawn in this tone, as shares of the width and of the height from the bottom left."""
    image = pixels(png)
    rows, columns = np.nonzero(np.abs(image - ImageColor.getrgb(tone.value)).max(axis=2) < 12)
    return columns.mean() / image.shape[1], 1 - rows.mean() / image.shape[0]


def drawn(*marks):
    return jobs.draw(Figure([Panel("", Tone.INK, Axis(0, 10), Axis(0, 10), marks)], "")).png


def test_larger_values_are_further_right_and_higher_up():
    across, up = where(drawn(Bars(9, 9, Tone.ACCENT, base=8)), Tone.ACCENT)
    assert across > 0.8 and up > 0.8


def test_a_label_is_drawn_beside_its_point():
    across, up = where(drawn(Label("here", 2, 8, Tone.ACCENT)), Tone.ACCENT)
    assert across < 0.4 and up > 0.6


def test_the_median_plot_is_light():
    assert statistics.median(len(jobs.reply(from_token(token)).plot.png) for token in PICTURES.values()) <= 30_000
