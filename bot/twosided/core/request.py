"""What all requests share: reading from typed options, and writing back as a command or a button's token."""

import base64
import re
import shlex
import string
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from functools import cache
from typing import ClassVar, Self, get_type_hints
from urllib.parse import quote, unquote

from twosided.core.coins import FROM_DIGITS, fraction_text
from twosided.core.errors import Ambiguous, Refusal
from twosided.core.links import Link
from twosided.core.markup import shorten
from twosided.core.options import Option

_UNESCAPED = re.sub(r"[|~%]", "", string.punctuation) + " "


@dataclass(frozen=True)
class Request:
    """Each field is `Annotated[its type, an Option]`, and is named after its option.

    Buttons already posted hold tokens, so a new field goes last and has a default.
    """

    name: ClassVar[str]
    """The slash command, without its slash."""
    package: ClassVar[str]
    """Its `answer.explain(request)` answers it. Only a worker imports that."""

    @classmethod
    @cache
    def described(cls) -> dict[str, Option]:
        hints = get_type_hints(cls, include_extras=True)
        return {field.name: hints[field.name].__metadata__[0] for field in fields(cls)}

    @classmethod
    def short_name(cls) -> str:
        return cls.name.rpartition(" ")[2]

    @classmethod
    def read(cls, **options: object) -> Self:
        """Reads each option that is text. One that is None takes its default, and any other is used as it is."""
        values = {}
        for option, typed in options.items():
            try:
                values[option] = cls.described()[option].read(typed) if isinstance(typed, str) else typed
            except Ambiguous as doubt:
                links = [
                    Link(shorten(label, 38), cls.read(**options | {option: text}), in_place=True)
                    for label, text in doubt.readings.items()
                    if cls._can_read(option, text)
                ]
                raise Refusal(str(doubt), links) from doubt
        return cls(**{option: value for option, value in values.items() if value is not None})

    @classmethod
    def _can_read(cls, option: str, text: str) -> bool:
        try:
            cls.described()[option].read(text)
        except Refusal:
            return False
        return True

    def by_the_textbook(self) -> Self:
        """As a course that prefers the textbook's methods would have it."""
        unset = ((name, option) for name, option in self.described().items() if getattr(self, name) is None)
        return replace(self, **{name: option.read(option.textbook) for name, option in unset if option.textbook})

    def with_option(self, option: str, typed: str) -> Self:
        return replace(self, **{option: self.described()[option].read(typed)})

    def options(self, *, with_defaults: bool = False) -> dict[str, str]:
        """As they would be typed. Those at their defaults are left out, unless they are asked for."""
        values = ((field.name, getattr(self, field.name), field.default) for field in fields(self))
        return {
            option: fraction_text(value) if isinstance(value, Fraction) else "" if value is None else str(value)
            for option, value, default in values
            if with_defaults or value != default
        }

    @property
    def command(self) -> str:
        """As it would be typed in Discord."""
        return " ".join([f"/{self.name}", *(f"{option}:{text}" for option, text in self.options().items())])

    @property
    def in_a_terminal(self) -> str:
        words = ["twosided", self.short_name()]
        for option, text in self.options().items():
            words += [text] if option in ("data", "event") else [f"--{option.replace('_', '-')}", text]
        return shlex.join(words)

    @property
    def token(self) -> str:
        """A short text from which `read_token` makes this request again."""
        options = self.options()
        packed = (_pack(options.get(field.name, "")) for field in fields(self))
        return "|".join([self.short_name(), *packed]).rstrip("|")


def read_token(token: str, kinds: Iterable[type[Request]]) -> Request:
    name, *packed = token.split("|")
    for kind in kinds:
        if kind.short_name() == name:
            return kind.read(
                **{each: _unpack(text) for each, text in zip(kind.described(), packed, strict=False) if text}
            )
    raise Refusal("That button no longer works. Please run the command again.")


def _pack(text: str) -> str:
    """Long sequences go six flips to a character."""
    if not re.fullmatch(r"[HT]{16,}", text):
        return quote(text, _UNESCAPED).replace("~", "%7E")
    bits = int("1" + text.translate(str.maketrans("HT", "10")), 2)
    return "~" + base64.urlsafe_b64encode(bits.to_bytes(len(text) // 8 + 1)).decode().rstrip("=")


def _unpack(packed: str) -> str:
    if not packed.startswith("~"):
        return unquote(packed)
    bits = int.from_bytes(base64.urlsafe_b64decode(packed[1:] + "=="))
    return f"{bits:b}"[1:].translate(FROM_DIGITS)
