"""The words that the grammar knows, from the tables in content/ask."""

from twosided.core.content import read_tables

_TABLES = read_tables(__package__)

PHRASES: dict[tuple[str, ...], tuple[str, str]] = {(",",): ("COMMA", "")} | {
    tuple(phrase.split()): (key.partition(":")[0], key.partition(":")[2])
    for group in _TABLES["phrases"].values()
    for key, phrases in group.items()
    for phrase in phrases.split(",")
}
"""The tag and the value of each phrase."""

ARTICLES, NUMBER_WORDS, NOT_SLIPS = (
    frozenset[str](_TABLES["spelling"][name].split()) for name in ("articles", "numbers", "not_slips")
)
WORTH_CORRECTING: list[str] = [*_TABLES["spelling"]["corrected"].split(), *sorted(NUMBER_WORDS)]
TEX = {command: text for text, commands in _TABLES["spelling"]["tex"].items() for command in commands.split()}
HARMLESS, PEOPLE, UNSETTLING, WEIGHTY = (
    frozenset[str](_TABLES["words"][name].split()) for name in ("harmless", "people", "unsettling", "weighty")
)
