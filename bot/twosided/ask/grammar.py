"""Rules over tokens. A pattern is a regular expression whose letters are tags: `NUMBER TIMES? SIDE`."""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from twosided.ask.vocabulary import PHRASES

# The tags that come from the tokeniser and the rules, and not from the vocabulary.
_MADE = """BADNUMBER WORD PLURAL LETTER SEQUENCE BITS KEY BOUND SPAN WITHIN TALLY MAJORITY EXPECTED RATE LEVEL
    LEANING FAIRCOIN ASIDE"""
_TAGS = sorted({tag for tag, _ in PHRASES.values()} | set(_MADE.split()))
_CODES = {tag: chr(0x100 + place) for place, tag in enumerate(_TAGS)}
_CLASSES = {
    "link": "[IS GOT EQUALS]",
    "links": "[IS GOT EQUALS]{0,3}",
    "of": "[OF OUTOF OVER]",
    "amount": "[NUMBER SHARE BOUND ALL BOTH NONE REST]",
    "value": "(?: SHARE | NUMBER OUTOF NUMBER )",
    "flip": "[FLIPS FLIPPED]",
    "face": "[SIDE ALIKE]",
    "word": "[WORD PLURAL LETTER]",
}


class Token(NamedTuple):
    tag: str
    value: Any
    text: str
    """As it was typed, for questions back."""


class Tokens(list[Token]):
    def only(self, *tags: str) -> "Tokens":
        return Tokens(token for token in self if token.tag in tags)

    def every(self, *tags: str) -> list[Any]:
        """The values of the tokens with these tags."""
        return [token.value for token in self if token.tag in tags]

    def first(self, *tags: str) -> Any:
        return next((token.value for token in self if token.tag in tags), None)

    def has(self, *tags: str) -> bool:
        return any(token.tag in tags for token in self)

    def find(self, pattern: re.Pattern[str]) -> "Tokens":
        """The first stretch that fits the pattern, which is empty if none does."""
        found = pattern.search(self.shape)
        return Tokens(self[found.start() : found.end()] if found else [])

    def made(self, tag: str, value: Any = None) -> list[Token]:
        """One token in place of these."""
        return [Token(tag, value, self.text)]

    @property
    def text(self) -> str:
        return " ".join(token.text for token in self if token.text)

    @property
    def shape(self) -> str:
        return "".join([_CODES[token.tag] for token in self])


Builder = Callable[[Tokens], Iterable[Token]]


def pattern(text: str) -> re.Pattern[str]:
    """Upper-case names are tags, and lower-case ones are the classes above."""
    expanded = re.sub(r"[a-z]+", lambda name: _CLASSES[name[0]], text)
    return re.compile("".join(re.sub(r"[A-Z]+", lambda tag: _CODES[tag[0]], expanded).split()))


class Rule:
    """Replaces each stretch that fits one of the patterns, from left to right, with what `build` makes of it."""

    def __init__(self, build: Builder, *patterns: str) -> None:
        self.build = build
        self.pattern = pattern("|".join(f"(?:{each})" for each in patterns))


def becomes(tag: str) -> Builder:
    return lambda found: found.made(tag)


def retagged(tag: str, *texts: str) -> Builder:
    """Only where the words are one of these."""
    return lambda found: found.made(tag) if found.text in texts else found


def dropped(_: Tokens) -> list[Token]:
    return []


def unwritten(tag: str, value: Any = None) -> Token:
    """A token that the text implies."""
    return Token(tag, value, "")


def rewrite(tokens: Tokens, rules: Iterable[Rule]) -> Tokens:
    shape = tokens.shape
    for rule in rules:
        rewritten, shapes, done = Tokens(), [], 0
        for found in rule.pattern.finditer(shape):
            built = Tokens(rule.build(Tokens(tokens[found.start() : found.end()])))
            rewritten += tokens[done : found.start()] + built
            shapes += [shape[done : found.start()], built.shape]
            done = found.end()
        if done:
            rewritten += tokens[done:]
            tokens, shape = rewritten, "".join(shapes) + shape[done:]
    return tokens
