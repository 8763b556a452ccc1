"""What an analysis declares about itself, and the options that its command therefore has."""

from collections.abc import Mapping
from dataclasses import MISSING, dataclass, fields
from typing import ClassVar, NamedTuple, Self

from twosided.core.coins import Flips
from twosided.core.errors import Refusal
from twosided.core.options import Option
from twosided.core.request import Request
from twosided.parsing.flips import EXAMPLES

FILE_HELP = "A .txt, .csv or .xlsx of flips, instead of typing them"


class Parameter(NamedTuple):
    name: str
    option: Option
    is_required: bool


@dataclass(frozen=True)
class Analysis(Request):
    summary: ClassVar[str]
    """The command's description."""
    examples: ClassVar[tuple[str, ...]]
    """For /help: options as they are typed in Discord."""

    def __init_subclass__(cls) -> None:
        cls.package = cls.__module__.rpartition(".")[0]
        cls.name = f"coin {cls.package.rpartition('.')[2]}"

    @classmethod
    def parameters(cls) -> list[Parameter]:
        """In the order in which a command lists them."""
        options, found = cls.described(), []
        for field in fields(cls):
            option = options[field.name]
            is_required = field.default is MISSING and not (option.takes_file or option.fallback)
            found.append(Parameter(field.name, option, is_required))
        return sorted(found, key=lambda each: (not each.is_required, bool(each.option.fallback)))

    @classmethod
    def takes_file(cls) -> bool:
        return any(option.takes_file for option in cls.described().values())

    @classmethod
    def from_command(cls, typed: Mapping[str, object], from_file: Flips | None = None) -> Self:
        values = dict(typed)
        for name, option in cls.described().items():
            if option.takes_file and from_file and values.get(name) is not None:
                raise Refusal(f"You gave both `{name}` and a `file`, and I can't tell which you mean. Give just one.")
            if option.takes_file and values.get(name) is None:
                if from_file is None:
                    raise Refusal(f"Give your flips as `{name}`, or attach a `file`. {EXAMPLES}")
                values[name] = from_file
            if option.fallback and values.get(name) is None:
                values[name] = option.fallback()
        return cls.read(**values)
