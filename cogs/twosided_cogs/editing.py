"""The Edit form of any analysis: a box for each of its first options, and one more for the rest."""

import re
from collections.abc import Mapping

from twosided.analyses.analysis import Analysis
from twosided.core.errors import Refusal
from twosided.core.markup import quote
from twosided_cogs.forms import LONGEST_ENTRY, Box, Form

_MOST_BOXES = 5
_REST = "rest"


def form_for(request: Analysis, custom_id: str) -> Form:
    options, shown = request.described(), request.options(with_defaults=True)
    names = _editable(request)
    own = names if len(names) <= _MOST_BOXES else names[: _MOST_BOXES - 1]
    boxes = [
        Box(
            name.replace("_", " ").capitalize(),
            options[name].help,
            name,
            shown[name],
            is_required=False,
            choices=options[name].choices,
        )
        for name in own
    ]
    if rest := "\n".join(f"{name}: {shown[name]}".strip() for name in names[len(own) :]):
        boxes.append(Box("The rest, one to a line", "level: 95%", _REST, rest, is_long=True, is_required=False))
    return Form("Edit the problem", custom_id, boxes)


def edited(request: Analysis, entries: Mapping[str, str]) -> Analysis:
    """An option that was emptied goes back to its default."""
    typed = {name: text for name, text in request.options().items() if name not in _editable(request)}
    typed |= {name: text for name, text in entries.items() if name != _REST}
    for line in filter(str.strip, entries.get(_REST, "").splitlines()):
        found = re.fullmatch(r"\s*([\w ]+?)\s*[:=](.*)", line)
        name = found[1].lower().replace(" ", "_") if found else ""
        if not found or name not in request.described():
            raise Refusal(
                f"I can't read the line {quote(line)}. "
                f"Start each with one of {', '.join(f'`{each}:`' for each in request.described())}"
            )
        typed[name] = found[2]
    return request.from_command({name: text.strip() or None for name, text in typed.items()})


def _editable(request: Analysis) -> list[str]:
    """Less any option too long for a box, which stays as it is."""
    shown = request.options(with_defaults=True)
    names = dict.fromkeys([*request.edited_first, *shown])
    fits = LONGEST_ENTRY - 200
    return [name for name in names if len(shown[name]) <= fits]
