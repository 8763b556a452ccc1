"""An exact test beside the textbook's shortcut: which one leads, and what to say when they split."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from twosided.analyses.sketches import edge_label, height_axis
from twosided.core.figure import Area, Axis, Guide, Mark, Panel, Tone
from twosided.prose.glance import Paragraph
from twosided.prose.numbers import amount, p_equals, signed, stated_percent
from twosided.stats.chance import Chance
from twosided.stats.textbook import ZTest

SIGNS = {"two-sided": "≠", "greater": ">", "less": "<"}
SPLIT_HEADLINE = "The two frequentist tests split."
_SHORTCUTS = {"z-corrected": "corrected z-test", "chi-square": "chi-square test"}


@dataclass(frozen=True)
class RivalTests:
    exact: Chance
    shortcut: ZTest
    method: str
    level: Fraction
    enough: int
    """The smallest expected count that the shortcut asks for."""

    @property
    def is_exact(self) -> bool:
        return self.method == "exact"

    @property
    def p(self) -> Chance:
        return self.exact if self.is_exact else self.shortcut.p

    def rejects(self, p: Chance) -> bool:
        return p.compare(Chance.of(1 - self.level)) <= 0

    @property
    def is_significant(self) -> bool:
        return self.rejects(self.p)

    @property
    def do_split(self) -> bool:
        return self.rejects(self.exact) != self.rejects(self.shortcut.p)

    @property
    def is_the_story(self) -> bool:
        """Whether their split matters more than the schools do. An unasked-for shortcut that does not apply can't."""
        return self.do_split and (self.meets_conditions or not self.is_exact)

    @property
    def meets_conditions(self) -> bool:
        return min(self.shortcut.expected) >= self.enough

    @property
    def shortcut_name(self) -> str:
        return _SHORTCUTS.get(self.method, "z-test")

    @property
    def shortcut_result(self) -> str:
        z = self.shortcut.z
        statistic = f"χ² = {signed(z * z)}" if self.method == "chi-square" else f"z = {signed(z)}"
        return f"{statistic}, {p_equals(self.shortcut.p, self.level)}"

    def verdict(self) -> str:
        result = p_equals(self.exact, self.level) if self.is_exact else self.shortcut_result
        return f"**Frequentist: {result}, {'' if self.is_significant else 'not '}significant.**"

    def lines(self, gloss: str, *, is_coin: bool) -> list[Paragraph]:
        """The verdict, then the other test, unless that is the textbook's and adds nothing about a coin."""
        too_few = "" if self.meets_conditions else " (unsafe with so few)"
        if not self.is_exact:
            caution = "" if self.meets_conditions else ", safer here"
            return [[self.verdict(), gloss], [f"-# Exact test{caution}: {p_equals(self.exact, self.level)}."]]
        textbook = f"-# Textbook z-test{too_few}: {self.shortcut_result}."
        return [[self.verdict(), gloss], [textbook if self.do_split or not is_coin else ""]]

    def why_they_split(self) -> Paragraph:
        cause = (
            f"Here that small change crosses {stated_percent(1 - self.level)}."
            if self.meets_conditions
            else "With so few counts, trust the exact test."
        )
        return [
            f"**Why the tests differ.** Both are frequentist. The {self.shortcut_name} puts a smooth curve in place "
            f"of whole counts. {cause}",
            "Use the one that your course asks for." if self.meets_conditions else "",
        ]

    def conditions(self) -> str:
        counts = ", ".join(map(amount, self.shortcut.expected))
        outcome = "So it applies." if self.meets_conditions else "**That fails here,** so the exact test is safer."
        return f"The {self.shortcut_name} needs each expected count to be at least {self.enough}: {counts}. {outcome}"

    def decision(self, p: Chance, finding: str) -> str:
        alpha = f"α = {float(1 - self.level):.10f}".rstrip("0")
        if self.rejects(p):
            return f"**Conclusion.** p is at most {alpha}, so reject H₀. The data are evidence that {finding}."
        return f"**Conclusion.** p is above {alpha}, so do not reject H₀. There is not enough evidence that {finding}."

    def normal_tail(self) -> str:
        z = self.shortcut.z
        area = {
            "two-sided": f"2 × P(Z ≥ {signed(abs(z))})",
            "greater": f"P(Z ≥ {signed(z)})",
            "less": f"P(Z ≤ {signed(z)})",
        }
        return (
            "**p-value.** On the standard normal curve, "
            f"{area[self.shortcut.tail]} gives **{p_equals(self.shortcut.p, self.level)}**."
        )

    def facts(self) -> dict[str, object]:
        return {
            "method": self.method,
            "z": self.shortcut.z,
            "null_standard_error": self.shortcut.standard_error,
            "expected_counts": [*map(float, self.shortcut.expected)],
            "p_value": self.p.value,
            "meets_conditions": self.meets_conditions,
        }


def normal_panel(tests: RivalTests) -> Panel:
    """The shortcut's bell curve, with its p-value as an area."""
    z, tail, tone = tests.shortcut.z, tests.shortcut.tail, Tone.FREQUENTIST
    reach = min(max(3.6, abs(z) + 0.6), 8)
    axis = Axis(-reach, reach, "z: standard errors from the claim")

    def area(low: float, high: float, tone: Tone) -> Area:
        at = np.clip(np.linspace(max(low, -reach), min(high, reach), 80), -reach, reach)
        return Area(at, np.exp(-(at**2) / 2), tone, pale=tone is Tone.NEUTRAL)

    tails = {"two-sided": [(-reach, -abs(z)), (abs(z), reach)], "greater": [(z, reach)], "less": [(-reach, z)]}[tail]
    marks: list[Mark] = [area(-reach, reach, Tone.NEUTRAL), *(area(*ends, tone) for ends in tails)]
    marks += [Guide(Tone.INK, x=z, dashed=False), edge_label(f"z = {signed(z)}", z, 1, axis, Tone.INK)]
    return Panel(
        f"Frequentist: tail area {p_equals(tests.p, tests.level)}", tone, axis, height_axis(1), marks, weight=0.95
    )
