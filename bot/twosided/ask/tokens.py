"""Step one: text becomes tagged tokens. Slips are corrected, number words are read and filler is dropped."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import groupby

from number_parser import parse
from rapidfuzz import process
from rapidfuzz.distance import OSA

from twosided.ask.grammar import Token, Tokens
from twosided.ask.notation import plain
from twosided.ask.vocabulary import ARTICLES, NOT_SLIPS, NUMBER_WORDS, PHRASES, WORTH_CORRECTING
from twosided.core.errors import Refusal
from twosided.parsing.numbers import read_count, read_number, tidy

_MOST_NUMBERS = 100
_MOST_WORDS = 1_500
_IN_A_LIST = ("h", "t", ",")
_LONGEST_NUMBER_IN_WORDS = 12

_PIECES = {
    # Links, mentions, emoji names, times, dates, and the number that opens an exercise
    "ASIDE": r"""https?://\S+ | <[@\#:at][^<>\s]{1,60}> | @\w+ | :[a-z_]{2,30}: | \b\d\d?:\d\d\ ?[ap]m\b
        | (?: (?<=\bat\ ) | (?<=\bby\ ) | (?<=\bdue\ ) ) \d\d?:\d\d\b | \b\d{1,4}[/-]\d\d?[/-]\d{2,4}\b
        | (?: (?<=\bits\ ) | (?<=\bit's\ ) ) [12]?\d:[0-5]\d\b (?!\ (?:to\ |for\ )?(?:head|tail))
        | \b24/7\b | \b3d(?=[\ -]print) | \beli5\b | \b4(?=\ (?:me|u|you)\b[:,?!.]) | \(pp?\.\ ?[1-9]\d*\)
        | ^(?: \(?\d\d?[a-z]?[.)] | (?:\d\d?\ ?)?\([a-g]\) ) (?=\ (?!h\b|t\b|head|tail)\D)
        | ^[1-9]\d?\.\d\d?(?=\ (?:an?|the|suppose|if|you|we|find|let)\ )""",
    "NAMEDPRIOR": r"""(?:\bbeta?|\bbe|β)\ ?[(\[][-\d\ .,;/]{3,40}[)\]]
        | \b(?:beta|grid|fair|coins):\d[\d.,=/]*(?<![.,])""",
    "BITS": r"""(?<![\d.,=]) (?: [01](?:[\ ,;]{1,2}[01]){3,} | (?!10+\b)[01]{5,}(?:\ [01]+\b)* )
        (?! \d | [.,]\d | \ ?[=/%] )""",
    # A numbered list, letters with gaps in them, or plain letters
    "SEQUENCE": r"""\b (?: 1[.):]\ ?(?:heads?|tails?|h|t) (?:[\s,]{1,2}\d+[.):]\ ?(?:heads?|tails?|h|t))+
        | [ht]{1,200}(?:[?_*]{1,3}[ht]{1,200})+ | [ht]{2,} ) (?![\w'])""",
    "ORDINAL": r"\d{1,10}(?:st|nd|rd|th)\b",
    "NUMBER": r"""(?! [12][\ -]?(?:sided|tailed|headed)\b ) (?:(?<![^\s=(])-)?
        (?: 10\^\d+ | 0,\d+(?![.\d]) | (?: [1-9]\d{0,2}(?:(?:,\d{3})+|(?:\ 000)+)(?!\d) | \d+ ) (?:\.\d+)*
        | (?<![\w.])\.\d+ ) (?:e[-+]?\d+)? (?: k\b(?!\ ?=) | m\b | \ (?:thousand|million|billion)\b )?""",
    "CHANCE": r"\bp(?=\ ?[(\[])",
    "word": r"""\b(?: h[01₀₁] | p[012] | [xnk][12](?=\ ?=) | d(?:4|6|8|10|12|20) )\b | [^\W\d_]+(?:'[a-z]+)?
        | [<>=!]= | =[<>] | -> | <-(?![\d.]) | (?P<mark>[^\s"'`*_\[\]{}\\])(?:\ ?(?P=mark)(?<![½⅓⅔¼¾.]))*""",
    "STOP": r"\n",
}
_PIECE = re.compile("|".join(f"(?P<{tag}>{piece})" for tag, piece in _PIECES.items()), re.VERBOSE)
_NO_KEYCAPS = str.maketrans("", "", "\ufe0f\u20e3")
_KNOWN = {word for phrase in PHRASES for word in phrase} | NUMBER_WORDS | NOT_SLIPS | ARTICLES
_LONGEST_PHRASE = {phrase[0]: len(phrase) for phrase in sorted(PHRASES, key=len)}


def tokenise(text: str) -> Tokens:
    pieces = list(_pieces(plain(tidy(text).lower().translate(_NO_KEYCAPS)).strip()))
    if sum(piece.text not in _IN_A_LIST for piece in pieces) > _MOST_WORDS:
        raise Refusal("That is more than I can follow. Ask in a sentence or two, like `12 heads in 20 flips, fair?`")
    tokens = Tokens()
    for is_word, stretch in groupby(pieces, lambda piece: piece.tag == "word"):
        run = list(stretch)
        tokens += _tagged([piece.text for piece in run]) if is_word else run
    if len(tokens.every("NUMBER", "SHARE", "OFTEN", "DOZEN", "ORDINAL", "NAMEDPRIOR", "BITS")) > _MOST_NUMBERS:
        raise Refusal(f"That has over {_MOST_NUMBERS} numbers in it. Give me the totals, like `12 heads in 20 flips`.")
    return Tokens(_number(token.text) if token.tag == "NUMBER" and token.value is None else token for token in tokens)


def _pieces(text: str) -> Iterator[Token]:
    for found in _PIECE.finditer(text):
        tag, typed = found.lastgroup or "", found["mark"] or found[0]  # a repeated mark counts once
        if tag != "word":
            yield Token(tag, None if tag == "NUMBER" else typed, typed)
        elif len(typed) > 4 and typed.count("h") + typed.count("t") >= 0.75 * len(typed):
            yield Token("SEQUENCE", typed, typed)  # with a stray letter, which reading it will point at
        elif typed not in ARTICLES and not (typed == "-" and _joins_words(text, found.start())):
            yield Token(tag, None, _corrected(typed.replace("'", "")))


def _joins_words(text: str, position: int) -> bool:
    return text[position + 1 : position + 2].isalpha() and text[position - 1 : position].isalnum()


@lru_cache(maxsize=4096)
def _corrected(word: str) -> str:
    if word in _KNOWN or len(word) < 4 or word.removesuffix("s") in NUMBER_WORDS:
        return word
    slips = 1 if len(word) < 9 else 2
    near = process.extract(word, WORTH_CORRECTING, scorer=OSA.distance, score_cutoff=slips)
    # Among short words, a wrong letter usually makes another real word.
    meant = (
        known
        for known, _, _ in near
        if sorted(known) == sorted(word) or (known[0] == word[0] and max(len(word), len(known)) > 4)
    )
    return next(meant, word)


def _tagged(words: list[str]) -> Iterator[Token]:
    position = 0
    while position < len(words):
        word, length = words[position], 1
        for length in range(_LONGEST_PHRASE.get(word, 0), 0, -1):
            if (phrase := tuple(words[position : position + length])) in PHRASES:
                tag, value = PHRASES[phrase]
                if tag != "FILLER":
                    yield Token(tag, {"SHARE": Fraction, "NUMBER": int}.get(tag, str)(value), " ".join(phrase))
                break
        else:
            length = 1
            if word in NUMBER_WORDS:
                number, length = _number_in_words(words[position : position + _LONGEST_NUMBER_IN_WORDS])
                yield Token("NUMBER", number, " ".join(words[position : position + length]))
            elif word.isalpha():
                yield Token("LETTER" if len(word) == 1 else "PLURAL" if word.endswith("s") else "WORD", None, word)
            elif word.isnumeric() or word in "^±":
                yield Token("BADNUMBER", None, word)
        position += length


def _number_in_words(words: list[str]) -> tuple[int, int]:
    """The longest number that the words start with, and how many of them it takes."""
    number, length = int(parse(words[0], "en")), 1
    for end, word in enumerate(words[1:], 2):
        if word == "and" and words[end - 2] in ("hundred", "thousand"):
            continue
        if word not in NUMBER_WORDS or not number:
            break
        if not (digits := parse(" ".join(words[:end]), "en")).isdigit():
            break
        number, length = int(digits), end
    return number, length


def _number(typed: str) -> Token:
    """A count, or a decimal, or a number that can be neither, with the reason."""
    try:
        if typed.startswith("-"):
            raise Refusal("A count or a chance can't be negative. Try something like `12 heads in 20 flips`.")
        if re.fullmatch(r"0,\d+|\d*\.\d+(e-\d+)?|\d+e-\d+", typed) and not re.fullmatch(r"[1-9]\d*\.000", typed):
            return Token("SHARE", read_number(typed), typed)
        return Token("NUMBER", read_count(typed), typed)
    except Refusal as refusal:
        return Token("BADNUMBER", str(refusal), typed)
