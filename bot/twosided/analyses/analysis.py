"""What an analysis declares about itself, and the options that its command therefore has."""

from collections.abc import Mapping, Sequence
from dataclasses import MISSING, dataclass, fields, replace
from typing import ClassVar, NamedTuple, Self

from twosided.core.coins import COINS, About, Flips
from twosided.core.errors import Refusal
from twosided.core.options import Option
from twosided.core.request import Request
from twosided.parsing.about import as_coins, in_own_words, read_about
from twosided.parsing.flips import EXAMPLES

FILE_HELP = "A .txt, .csv or .xlsx of flips or yes-or-no answers, instead of typing them"
_COLUMN_HELP = "The file's column to read. `outcome=died` also says which label to count"
_GROUP_HELP = "The file's column that says which of the two groups each row is in"


class Parameter(NamedTuple):
    name: str
    option: Option
    is_required: bool


@dataclass(frozen=True)
class Analysis(Request):
    """Each ends with an `about` field."""

    summary: ClassVar[str]
    """The command's description."""
    examples: ClassVar[tuple[str, ...]]
    """For /help: options as they are typed in Discord."""
    edited_first: ClassVar[tuple[str, ...]] = ()
    """The options that lead its form, which has only a few boxes."""
    needs_order: ClassVar[bool] = False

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
    def filled_from_file(cls) -> list[str]:
        return [name for name, option in cls.described().items() if option.takes_file]

    @classmethod
    def file_options(cls) -> dict[str, str]:
        """Those that say how to read its `file`, each with its help. None if it takes no file."""
        return dict([("column", _COLUMN_HELP), ("group", _GROUP_HELP)][: len(cls.filled_from_file())])

    @classmethod
    def about_in(cls, typed: Mapping[str, object]) -> About:
        about = typed.get("about")
        return read_about(about) if isinstance(about, str) else about if isinstance(about, About) else COINS

    @classmethod
    def read(cls, **options: object) -> Self:
        if (about := cls.about_in(options)) == COINS:
            return super().read(**options)
        for name, typed in options.items():
            if isinstance(typed, str) and cls.described()[name].in_own_words:
                options[name] = as_coins(typed, about)
        try:
            return super().read(**options)
        except Refusal as refusal:
            links = [replace(link, label=in_own_words(link.label, about, escaped=str)) for link in refusal.links]
            raise Refusal(in_own_words(str(refusal), about), links) from refusal

    @classmethod
    def from_command(cls, typed: Mapping[str, object], from_file: Sequence[Flips] = ()) -> Self:
        values = {name: value for name, value in typed.items() if value is not None}
        for name in cls.file_options():
            if values.pop(name, None) and not from_file:
                raise Refusal(f"`{name}` names a column of a `file`, and there is none. Attach one, or leave it out.")
        for place, name in enumerate(cls.filled_from_file()):
            if from_file and name in values:
                raise Refusal(f"You gave both `{name}` and a `file`, and I can't tell which you mean. Give just one.")
            if from_file:
                values[name] = from_file[place]
            elif name not in values:
                raise Refusal(f"Give your flips as `{name}`, or attach a `file`. {EXAMPLES}")
        for name, option, is_required in cls.parameters():
            if is_required and name not in values:
                raise Refusal(f"`{name}` can't be left out.")
            if option.fallback and name not in values:
                values[name] = option.fallback()
        return cls.read(**values)
