"""An analysis of an attached file."""

from collections.abc import Mapping
from dataclasses import replace

from twosided.analyses.analysis import Analysis
from twosided.core.coins import COINS
from twosided.core.errors import Refusal
from twosided.core.links import Link
from twosided.parsing.about import in_own_words
from twosided.parsing.flip_files import read_flip_file, read_group_file
from twosided.parsing.outcomes import Wanted, WhichData
from twosided.parsing.uploads import Upload


def request_in_file(kind: type[Analysis], typed: Mapping[str, object], upload: Upload) -> Analysis:
    """If the file could be read in several ways, the refusal has a button for each."""
    about = kind.about_in(typed)
    column, _, label = str(typed.get("column") or "").partition("=")
    wanted = Wanted(column, label, str(typed.get("group") or ""), "" if about == COINS else about.heads)
    try:
        found = read_group_file(upload, wanted) if "group" in kind.file_options() else [read_flip_file(upload, wanted)]
    except WhichData as doubt:
        links = [
            Link(
                text,
                kind.from_command(typed, [each if kind.needs_order else replace(each, order="") for each in reading]),
                in_place=True,
            )
            for text, reading in doubt.readings.items()
            if reading[0].order or not kind.needs_order
        ]
        raise Refusal(in_own_words(str(doubt), about), links) from doubt
    except Refusal as refusal:
        raise Refusal(in_own_words(str(refusal), about), refusal.links) from refusal
    return kind.from_command(typed, found)
