"""Keeps users' text as text inside Markdown."""

import re

_JOINER = "\u200b"
_SPECIAL = re.compile(r"[\\*_~|`\[\]<]|:(?=[\w+-]+:)|^[ \t]*[-#>+]", re.MULTILINE)
_LIST_NUMBER = re.compile(r"^([ \t]*\d+)([.)])(?=\s)", re.MULTILINE)
_PING_OR_LINK = re.compile(r"(?<=@)(?=\S)|(?<=:)(?=//)|(?<=discord)(?=(?:app)?\.)|(?<=www)(?=\.)", re.IGNORECASE)


def escape(text: str) -> str:
    """Text that shows as typed: no formatting, mention, emoji, timestamp or link."""
    text = _SPECIAL.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)
    return _PING_OR_LINK.sub(_JOINER, _LIST_NUMBER.sub(r"\1\\\2", text))


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def one_line(text: str, most: int) -> str:
    return shorten(" ".join(text.split()), most)


def inert(text: str) -> str:
    """Safe inside a code span or block."""
    return "".join("ˋ" if char == "`" else char if char.isprintable() else " " for char in text)


def quote(text: str, most: int = 40) -> str:
    """A short piece of what someone typed, as inline code."""
    return f"`{_PING_OR_LINK.sub(_JOINER, inert(shorten(text, most))) or ' '}`"


def point_at(text: str, position: int, reach: int = 14) -> str:
    """A code block with the text around `position`, and a caret under it."""
    before = ("…" if position > reach else "") + text[max(0, position - reach) : position]
    excerpt = _PING_OR_LINK.sub(_JOINER, inert(before + shorten(text[position:], reach)))
    return f"```\n{excerpt}\n{' ' * len(before)}^\n```"


def counted(count: int, singular: str, plural: str | None = None) -> str:
    """`1 head`, `5,067 heads`."""
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def superscript(exponent: int) -> str:
    return str(exponent).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
