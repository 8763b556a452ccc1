"""The plots that questions are read from. Each takes its title, and what the question's `plot.of` gives."""

from collections.abc import Callable, Sequence

from twosided.explain.sketches import count_sketch, height_axis
from twosided.plots.figure import Label, Panel, Tone


def counts(title: str, flips: int, shaded: Sequence[tuple[int, int]] = (), labelled: bool = False) -> Panel:
    """The chance of each count of heads with a fair coin."""
    sketch = count_sketch(flips, 0.5, shaded, Tone.FREQUENTIST, "heads")
    labels = [
        Label(f"{height:.1%}", count, height + sketch.peak * 0.05, Tone.INK, "center")
        for count, height in zip(sketch.points, sketch.heights, strict=True)
        if labelled
    ]
    return Panel(title, Tone.FREQUENTIST, sketch.x, height_axis(sketch.peak), [*sketch.marks, *labels])


PICTURES: dict[str, Callable[..., Panel]] = {picture.__name__: picture for picture in (counts,)}
