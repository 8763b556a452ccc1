"""Words that point to a card together, though none does alone.

A cue is a row of slots, such as `double|halve pvalue`, and fits a question that fills every slot, in any order.
`_` joins the words of a phrase, and `@name` stands for a group in concept_search/words.toml.
"""

from collections.abc import Iterable, Sequence

from twosided.teaching.cards.search.wording import WORDS, standard

Cue = list[frozenset[str]]

_LONGEST_PHRASE = 4


def read_cue(line: str) -> Cue:
    def choices(slot: str) -> Iterable[str]:
        for choice in slot.split("|"):
            yield from choices(WORDS["groups"][choice[1:]]) if choice[0] == "@" else [choice]

    return [frozenset(" ".join(standard(choice.split("_"))) for choice in choices(slot)) for slot in line.split()]


def phrases(words: Sequence[str]) -> set[str]:
    lengths = range(1, _LONGEST_PHRASE + 1)
    return {" ".join(words[at : at + length]) for length in lengths for at in range(len(words))}


def strength(cues: Iterable[Cue], said: set[str]) -> float:
    """The slots of the longest cue that fits, and a half for each other one that does."""
    fitting = [len(cue) for cue in cues if not any(slot.isdisjoint(said) for slot in cue) and _is_varied(cue, said)]
    return max(fitting) + (len(fitting) - 1) / 2 if fitting else 0


def _is_varied(cue: Cue, said: set[str]) -> bool:
    """One word may not fill two slots."""
    return len(said & frozenset().union(*cue)) >= len(cue)
