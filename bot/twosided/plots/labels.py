"""Puts each label in the clearest space near what it names, judged from the pixels already drawn."""

import math
from collections.abc import Sequence

import numpy as np

from twosided.core.figure import Label
from twosided.plots.canvas import WHITE, WIDTH, Canvas
from twosided.plots.lettering import LINE_HEIGHT, shortened, text_width
from twosided.plots.marks import Frame, colour

_CELL = 5
_PADDING = 14
_LEADER_BEYOND = 36
_TAKEN = 1000
# The cost of covering a cell, by its green value: white is free, a pale fill is cheap, a line or a solid is dear.
_COST = np.select([np.arange(256) > 225, np.arange(256) > 175], [0, 6], 60).astype(np.int32)
_COST_OF_A_PIXEL_AWAY = 3.0


def draw_labels(canvas: Canvas, frame: Frame, labels: Sequence[Label]) -> None:
    if not labels:
        return
    cost = _COST.take(canvas.greens(frame.left, frame.bottom, frame.right, frame.top, _CELL))
    for label in sorted(labels, key=lambda each: each.align is None):
        lines = [shortened(line, frame.right - frame.left - 2 * _PADDING) for line in label.text.split("\n")]
        width, height = max(map(text_width, lines)), LINE_HEIGHT * len(lines)
        x = min(max(float(frame.across(label.x)), frame.left), frame.right)
        y = min(max(float(frame.up(label.y)), frame.bottom), frame.top)
        across = min(math.ceil((width + 2 * _PADDING) / _CELL), cost.shape[1])
        tall = min(height // _CELL, cost.shape[0])
        if label.align:
            left = x - width * {"left": 0, "center": 0.5, "right": 1}[label.align]
            left, bottom = min(max(left, 4), WIDTH - width - 4), y - height / 2
            row, column = (
                max(0, int(bottom - frame.bottom) // _CELL),
                max(0, int(left - _PADDING - frame.left) // _CELL),
            )
        else:
            row, column = _clearest(cost, tall, across, (y - frame.bottom) / _CELL, (x - frame.left) / _CELL)
            left, bottom = frame.left + column * _CELL + _PADDING, frame.bottom + row * _CELL
            near_x, near_y = min(max(x, left - 4), left + width + 4), min(max(y, bottom), bottom + height)
            if math.hypot(x - near_x, y - near_y) > _LEADER_BEYOND:
                canvas.line(x, y, near_x, near_y, colour(label.tone), 2)
        covered = cost[row : row + tall, column : column + across]
        if not label.align and covered.max() > 6:
            canvas.box(left - 4, bottom + 2, left + width + 4, bottom + height - 2, WHITE)
        covered[:] = _TAKEN
        for place, line in enumerate(reversed(lines)):
            indent = (width - text_width(line)) * {"center": 0.5, "right": 1}.get(label.align or "", 0)
            canvas.text(line, left + indent, bottom + place * LINE_HEIGHT, colour(label.tone))


def _clearest(cost: np.ndarray, tall: int, across: int, row: float, column: float) -> tuple[int, int]:
    """The corner of the box, `tall` by `across` cells, that best trades ink covered against distance."""
    totals = np.zeros((cost.shape[0] + 1, cost.shape[1] + 1), np.int32)
    np.cumsum(cost.cumsum(axis=0, dtype=np.int32), axis=1, out=totals[1:, 1:])
    strips = totals[tall:] - totals[:-tall]
    covered = strips[:, across:] - strips[:, :-across]
    off_rows = np.abs(np.arange(covered.shape[0], dtype=np.float32) + (tall / 2 - row))[:, None]
    off_columns = np.abs(np.arange(covered.shape[1], dtype=np.float32) + (across / 2 - column))
    gap = np.sqrt(np.maximum(off_rows - tall / 2, 0) ** 2 + np.maximum(off_columns - across / 2, 0) ** 2)
    score = covered + (gap + off_rows / 8 + off_columns / 20) * (_COST_OF_A_PIXEL_AWAY * _CELL)
    best_row, best_column = divmod(int(score.argmin()), score.shape[1])
    return best_row, best_column
