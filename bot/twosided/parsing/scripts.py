"""Superscripts and subscripts in plain text."""

_RAISED = dict(zip("0123456789+-−=()nikx", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱᵏˣ", strict=True))
_LOWERED = dict(zip("0123456789+-−=()aijknx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐᵢⱼₖₙₓ", strict=True))


def raised(text: str) -> str:
    """`²`, or `^(a/b)` where Unicode has no small letters. The `th` of `5th` stays as it is."""
    return text if text.strip() in ("st", "nd", "rd", "th") else _shifted(text, _RAISED, "^")


def lowered(text: str) -> str:
    return _shifted(text, _LOWERED, "_")


def _shifted(text: str, small: dict[str, str], mark: str) -> str:
    core, after = text.strip(), text[len(text.rstrip()) :]
    if set(core) <= small.keys():
        return "".join(map(small.__getitem__, core)) + after
    return f"{mark}{core}{after}" if len(core) == 1 else f"{mark}({core}){after}"
