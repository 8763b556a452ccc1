"""What a plot shows, with no word on how it is drawn. Positions are in the data's own units."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

PALE, FAINT = 0.3, 0.1
"""The strength of a pale mark, and of a band."""


class Tone(Enum):
    """Okabe and Ito's colour-blind safe hues. Each school keeps its own in every plot."""

    FREQUENTIST = "#C85200"
    BAYESIAN = "#0068A8"
    NEUTRAL = "#6E737A"
    INK = "#1F2328"
    GOOD = "#007F5F"
    ACCENT = "#A8508A"


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    label: str = ""
    """Shown under an x axis. What the height means goes in the panel's title."""
    style: Literal["plain", "count", "percent", "power"] = "plain"
    """With `power`, values are base-10 logs and ticks read 0.01, 1, 100, 10⁹."""
    ticks: Mapping[float, str] | None = None
    """Instead of automatic ticks. Empty hides them."""


@dataclass(frozen=True)
class Bars:
    """Rectangles centred on `at`, from `base` to `length`."""

    at: ArrayLike
    length: ArrayLike
    tone: Tone
    width: ArrayLike = 0.85
    base: ArrayLike = 0.0
    pale: bool = False
    horizontal: bool = False


@dataclass(frozen=True)
class Curve:
    """A NaN leaves a gap."""

    x: ArrayLike
    y: ArrayLike
    tone: Tone
    dashed: bool = False
    pixels: float = 6
    pale: bool = False


@dataclass(frozen=True)
class Area:
    x: ArrayLike
    y: ArrayLike
    tone: Tone
    base: ArrayLike = 0.0
    pale: bool = True


@dataclass(frozen=True)
class Segments:
    """Many straight lines at once."""

    x0: ArrayLike
    y0: ArrayLike
    x1: ArrayLike
    y1: ArrayLike
    tone: Tone
    pixels: float = 6
    pale: bool = False


@dataclass(frozen=True)
class Points:
    x: ArrayLike
    y: ArrayLike
    tone: Tone
    radius: float = 11
    hollow: bool = False
    pale: bool = False


@dataclass(frozen=True)
class Guide:
    """A line right across the panel: upright at `x`, or level at `y`."""

    tone: Tone
    x: float | None = None
    y: float | None = None
    dashed: bool = True


@dataclass(frozen=True)
class Band:
    """A faint upright stripe, behind everything else."""

    low: float
    high: float
    tone: Tone


@dataclass(frozen=True)
class Label:
    """Placed in the clearest space near its point, with a leader if that is far. `align` pins it there instead."""

    text: str
    x: float
    y: float
    tone: Tone
    align: Literal["left", "center", "right"] | None = None


Mark = Bars | Curve | Area | Segments | Points | Guide | Band | Label


@dataclass(frozen=True)
class IntervalBar:
    """A labelled bar in a row of its own, just above the x axis."""

    label: str
    low: float
    high: float
    tone: Tone


@dataclass(frozen=True)
class Panel:
    title: str
    """About 45 characters fit on a line. A longer title wraps, at the plot's expense."""
    tone: Tone
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    intervals: Sequence[IntervalBar] = ()
    weight: float = 1.0
    """Its share of the height that is left for plotting."""


@dataclass(frozen=True)
class Figure:
    """Panels from top to bottom. Three are the most that stay legible on a phone."""

    panels: Sequence[Panel]
    alt: str
    """The finding, for someone who cannot see the picture."""
    highlights: Sequence[Sequence[Mark]] = ()
    """For each panel, what is drawn over it for one reader. Figures that share `panels` share their drawing."""
