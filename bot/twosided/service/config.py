"""Settings: config.toml, overridden by the environment."""

import json
import os
import re
import tomllib
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, PydanticBaseSettingsSource, SettingsConfigDict, SettingsError

from twosided.core.errors import CannotStart

Group = Literal["coin", "lesson", "ask", "help", "quiz", "bank", "lab", "practice", "setup", "mydata"]
GROUPS: tuple[Group, ...] = get_args(Group)
MENU_NAME = "Analyse flips"

_PREFIX = "TWOSIDED_"
_Listed = BeforeValidator(lambda value: re.findall(r"[^\s,\[\]\"']+", value) if isinstance(value, str) else value)


class Settings(BaseSettings):
    """config.example.toml says what each one does."""

    # Without hide_input_in_errors, a misspelt key would print the token.
    model_config = SettingsConfigDict(env_prefix=_PREFIX, env_ignore_empty=True, hide_input_in_errors=True, frozen=True)

    token: SecretStr | None = None
    database_url: SecretStr | None = None
    data_dir: Path | None = None
    log_level: Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(lambda v: str(v).lower())] = (
        "info"
    )
    workers: int = Field(2, ge=1, le=64)
    job_seconds: float = Field(20, gt=0)
    queue_size: int = Field(2000, ge=1)
    cache_mb: int = Field(16, ge=0)
    keep_results_days: float | None = Field(None, gt=0)
    grace_days: float = Field(30, ge=0)
    groups: Annotated[tuple[Group, ...], NoDecode, _Listed] = GROUPS
    rename: dict[Literal[Group, "menu"], str] = Field(default_factory=dict)
    shard_count: int | None = Field(None, ge=1)
    shard_ids: Annotated[tuple[int, ...] | None, NoDecode, _Listed] = None

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings

    @field_validator("*", mode="before")
    @classmethod
    def _is_what_was_meant(cls, value: object) -> object:
        if isinstance(value, bool):  # or `keep_results_days = true` would mean one day
            raise ValueError("no setting is true or false; see config.example.toml")
        if isinstance(value, str) and not value.strip().isprintable():
            raise ValueError("it holds a control character. Put a Windows path in single quotes, like 'D:\\twosided'")
        return value.strip() if isinstance(value, str) else value

    @field_validator("database_url")
    @classmethod
    def _is_a_known_database(cls, url: SecretStr | None) -> SecretStr | None:
        if url is not None and not re.match(r"sqlite:///(?!:memory:).|postgres(ql)?://", url.get_secret_value()):
            raise ValueError(
                "it must look like sqlite:////absolute/path.db, sqlite:///relative/path.db or postgresql://user:password@host/name"
            )
        if url is not None and url.get_secret_value().startswith("postgres"):
            # The driver's own error would quote the password.
            host = re.split("[/?]", url.get_secret_value().partition("://")[2])[0]
            if not re.fullmatch(r"([^@]*@)?(\[[^\]]*\]|[^@:]*)(:\d+)?", host):
                raise ValueError(
                    "it must look like postgresql://user:password@host/name, with @ in a password as %40 and / as %2F"
                )
        return url

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        names = [self.rename.get(group, group) for group in self.groups]
        if not all(re.fullmatch(r"[-\w]{1,32}", name) and name == name.lower() for name in names):
            raise ValueError("a name in rename must be 1 to 32 lower-case letters, digits or dashes")
        if not 1 <= len(self.rename.get("menu", MENU_NAME)) <= 32:
            raise ValueError("the menu's name in rename must be 1 to 32 characters")
        if len(set(names)) < len(names):
            raise ValueError("groups and rename give two commands the same name")
        if self.shard_ids is not None:
            if not self.shard_ids or not all(0 <= shard < (self.shard_count or 0) for shard in self.shard_ids):
                raise ValueError("shard_ids needs shard_count, and ids from 0 to one less than it")
            if self.sqlite_path and len(set(self.shard_ids)) != self.shard_count:
                raise ValueError("shard_ids splits the bot across processes, which needs a postgresql:// database_url")
        return self

    @property
    def sqlite_path(self) -> Path | None:
        """The database file, unless the database is PostgreSQL."""
        if self.database_url is None:
            return _expanded(self.data_dir or "data") / "twosided.db"
        url = self.database_url.get_secret_value()
        return _expanded(url.removeprefix("sqlite:///")) if url.startswith("sqlite") else None

    @property
    def database(self) -> Path | str:
        return self.sqlite_path or (self.database_url.get_secret_value() if self.database_url else "")

    def state_file(self, kind: str) -> Path:
        """Where this process keeps a small file of its own, such as its heartbeat."""
        folder = self.data_dir or (self.sqlite_path.parent if self.sqlite_path else Path("data"))
        return _expanded(folder) / f"twosided{f'-{min(self.shard_ids)}' if self.shard_ids else ''}.{kind}"


def named_file(path: Path | None = None) -> Path | None:
    """`path`, or else the file that TWOSIDED_CONFIG names."""
    named = path or os.environ.get("TWOSIDED_CONFIG")
    return _expanded(named) if named else None


def keep_token(token: str, path: Path) -> None:
    """Adds it to a config file that has none, and makes the file private to this user."""
    path.touch(0o600)
    path.chmod(0o600)
    others = re.sub(r"(?m)^\s*token\s*=.*\n?", "", path.read_text("utf-8-sig"))  # an empty one
    path.write_text(f"token = {json.dumps(token)}\n{others}", "utf-8")


def load_settings(path: Path | None = None, *, default: Path | None = None) -> Settings:
    """From the named file, or else from `default` if that exists."""
    named = named_file(path) or (default if default and default.exists() else None)
    values = _read(named) if named else {}
    known = [*Settings.model_fields]
    for key in values:
        _check_known(key, known, f"{named} has an unknown setting")
    for variable in filter(lambda name: name.startswith(_PREFIX), os.environ):
        _check_known(variable, [_PREFIX + key.upper() for key in (*known, "config")], "Unknown environment variable")
    token = os.environ.get("DISCORD_TOKEN", "").strip()
    try:
        settings = Settings(**values)
        return settings.model_copy(update={"token": SecretStr(token)}) if token else settings
    except ValidationError as error:
        problem = error.errors()[0]
        where = f" {problem['loc'][0]}" if problem["loc"] else "s"
        raise CannotStart(f"Bad setting{where}: {problem['msg'].removeprefix('Value error, ')}.") from None
    except SettingsError:
        raise CannotStart('Bad setting rename: in the environment it is JSON, like {"quiz": "statsquiz"}.') from None


def _expanded(path: Path | str) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser raises for an unknown user)


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text("utf-8-sig"))
    except OSError as error:
        raise CannotStart(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise CannotStart(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        advice = (
            "Write each setting once, as name = value, with text in straight quotes and a Windows path in single ones"
        )
        raise CannotStart(f"{path} is not valid TOML: {error}. {advice}.") from None


def _check_known(name: str, known: list[str], complaint: str) -> None:
    if name not in known:
        nearest = get_close_matches(name.lower() if known[0].islower() else name.upper(), known, 1, 0.5)
        shown = name if len(name) < 40 else "(too long to show)"  # it may be a token pasted in the wrong place
        advice = f"Did you mean {nearest[0]}?" if nearest else "config.example.toml lists them all."
        raise CannotStart(f"{complaint}: {shown}. {advice}")
