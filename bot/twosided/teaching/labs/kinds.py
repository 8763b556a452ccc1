"""The class labs: their set-ups, and what a student's turn looks like. answer.py plays them."""

from dataclasses import dataclass
from fractions import Fraction

from twosided.core.coins import LEVEL, fraction_text

INTERVAL_FLIPS = 20
BAG_FLIPS, FAIR_COINS, TRICK_COINS, TRICK_BIAS = 30, 8, 2, Fraction(7, 10)
PEEK_FLIPS = 100
FAKE_FLIPS = 50
THRESHOLD = fraction_text(1 - LEVEL)


@dataclass(frozen=True)
class LabKind:
    title: str
    summary: str
    """For a slash command's list of choices."""
    invitation: str
    """The public post, in Markdown."""
    join_label: str
    result: str = "flips"
    """The part of a student's state that is filled in once they have done more than join."""


@dataclass(frozen=True)
class FormText:
    """A form with one box."""

    title: str
    label: str
    placeholder: str
    is_long: bool = False


@dataclass(frozen=True)
class Action:
    """A button. With a `form`, it opens that first, and what was typed goes with the action."""

    key: str
    label: str
    form: FormText | None = None


@dataclass(frozen=True)
class Turn:
    """Store `state`, then show the student `text` and `actions` in private."""

    state: str
    text: str
    actions: tuple[Action, ...] = ()


FORMS = {
    "guess": FormText("Is yours a trick coin?", "The chance that it is a trick coin", "From 0% to 100%"),
    "invent": FormText(
        f"Invent {FAKE_FLIPS} flips",
        f"At least {FAKE_FLIPS} letters, each H or T",
        f"No coin, and no need to count exactly: the first {FAKE_FLIPS} are used.",
        is_long=True,
    ),
}

_PRIVATE = "\n-# Only you see your flips. The reveal shows the whole class and names nobody."

LABS = {
    "intervals": LabKind(
        "Catch the bias",
        "Everyone flips one hidden coin. Whose intervals miss its bias?",
        f"I have one coin, and its chance of heads is a secret. Each of you flips it {INTERVAL_FLIPS} times and gets a "
        f"{LEVEL * 100}% confidence interval and a {LEVEL * 100}% credible interval for that chance.\n\n"
        f"**How many of you will miss the truth? Could you tell if you had?**{_PRIVATE}",
        f"Flip it {INTERVAL_FLIPS} times",
    ),
    "bag": LabKind(
        "Fair or trick?",
        "Draw a coin from a bag, flip it, and say how likely it is to be a trick",
        f"A bag holds **{FAIR_COINS} fair coins** and **{TRICK_COINS} trick coins**, whose chance of heads is "
        f"{fraction_text(TRICK_BIAS)}. They all look the same. Each of you draws one, flips it {BAG_FLIPS} times and "
        f"puts it back.\n\n**How likely is it that yours was a trick coin?**{_PRIVATE}",
        "Draw a coin",
        "guess",
    ),
    "peek": LabKind(
        "Make a fair coin look biased",
        f"Keep flipping a fair coin, and try to get p under {THRESHOLD}",
        f"Each of you has a **fair** coin and up to {PEEK_FLIPS} flips. After every flip you see the two-sided p-value "
        f"for “this coin is fair”, and you stop the moment that it is significant.\n\n"
        f"**Can you get p under {THRESHOLD}? How many of the class will?**{_PRIVATE}",
        "Take a coin",
    ),
    "fake": LabKind(
        "Fake it",
        f"Invent {FAKE_FLIPS} flips, and see whether they pass for real ones",
        f"Make up {FAKE_FLIPS} flips of a fair coin, out of your head, as random as you can. Then you are dealt "
        f"{FAKE_FLIPS} real ones. A significance test and a Bayes factor each judge both sets, without being told "
        f"which is which.\n\n**Can you fool them?**{_PRIVATE}",
        "Take part",
        "invented",
    ),
}
