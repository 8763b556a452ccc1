"""Step four: tallies take their roles, as the flips that were seen or as the event that is asked about."""

from dataclasses import dataclass, field, replace

from twosided.ask.grammar import Token, Tokens, pattern
from twosided.ask.tallies import EVERY, LIKE_DATA, Amount, Tally
from twosided.ask.vocabulary import PEOPLE
from twosided.core.errors import Refusal

_ENDS_THE_EVENT = ("STOP", "GIVEN", "WITH", "GOT", "FAIR", "BIASED", "TEST", "PVALUE", "P", "LEANING", "COMPARE")
_ENDS_A_BATCH = ("STOP", "THEN", "GIVEN", "CHANCE", "PREDICT", "VERSUS", "OTHER", "SORRY")
_INHERITED = ("GOT", "FLIPPED", "ANOTHER", "IS", "CLAIM")
_ROUNDS = pattern("NUMBER ROUNDS")
_NEGATION = pattern("NOT links $")
_MOST_TALLIES = 40
_MOST_UNKNOWN_WORDS = 2
_NEARBY = 3


@dataclass
class Roles:
    tokens: Tokens
    batches: list[Tally] = field(default_factory=list)
    event: Tally | None = None
    rates: list[Tally] = field(default_factory=list)
    spare: Tokens = field(default_factory=Tokens)
    """Every token that did not go into one of those."""
    misfits: list[str] = field(default_factory=list)
    """Words about flips that fit nowhere."""


def assign(tokens: Tokens) -> Roles:
    if len(tokens.only("TALLY")) > _MOST_TALLIES:
        raise Refusal(f"That is more counts than I can keep apart. Give me the totals. {LIKE_DATA}")
    roles = Roles(_shared_out(tokens))
    _group(_take_event(roles), roles)
    return roles


def _is_two_coins(tally: Tally, tokens: Tokens) -> bool:
    """`I have 2 coins` does not count flips, if there is a count for each to come."""
    is_pair = tally.marked("COINS") and tally.total == 2 and not tally.counts
    others = (each for each in tokens.every("TALLY") if each.has_outcome and (each.total or not tokens.has("CHANCE")))
    return is_pair and len(list(others)) > 1


def _shared_out(tokens: Tokens) -> Tokens:
    """In `100 flips each, 61 heads and 48 heads`, one total serves every count."""
    tokens = Tokens(
        token._replace(tag="OTHER") if token.tag == "TALLY" and _is_two_coins(token.value, tokens) else token
        for token in tokens
    )
    past = [tally for tally in tokens.every("TALLY") if not tally.marked("NEXT")]
    totals, counts = [tally for tally in past if tally.total], [tally for tally in past if tally.counts]
    named, rounds = {side for tally in counts for side in tally.counts if side}, tokens.find(_ROUNDS)
    is_shared = tokens.has("EACH", "ROUNDS") and len(totals) == len(named) == 1 and len(counts) > 1
    if not is_shared or rounds.first("NUMBER") not in (None, len(counts)):
        return tokens
    shared, marks = Tokens(), [token.tag for token in tokens.only("ROUNDS")]
    for token in tokens:
        if token.value in counts:
            sided = dict.fromkeys(named, next(iter(token.value.counts.values())))
            shared.append(
                token._replace(value=replace(token.value, counts=sided, total=totals[0].total).marking(*marks))
            )
        elif token.tag != "EACH" and token not in rounds and token.value not in totals:
            shared.append(token)
    return shared


def _take_event(roles: Roles) -> Tokens:
    """Gathers what follows `the chance of`, lies in the future or is a range. Returns the other tokens."""
    tokens, others, asking = roles.tokens, Tokens(), False
    wording = Tokens()  # unknown words inside the event, which could be saying anything about it
    for place, token in enumerate(tokens):
        if token.tag in ("CHANCE", "PREDICT"):
            asking, wording = True, Tokens()
        elif asking and token.tag in ("WORD", "PLURAL"):
            wording.append(token)
        elif token.tag == "COMMA" or (roles.event and token.text == "from"):
            asking = False
        elif token.tag in _ENDS_THE_EVENT:
            asking &= token.tag == "BIASED" and Tokens(tokens[place + 1 : place + 2]).has("COIN", "TALLY")
        elif Tokens(tokens[place + 1 : place + 2]).text == "so far":
            asking = False
        tally = _tally_at(place, roles, asking) if token.tag in ("TALLY", "SIDE", "ALIKE", "MAJORITY") else None
        if tally and (asking or tally.marked("NEXT", "BARE") or tally.is_range) and not tally.is_rate:
            if joined := (roles.event or Tally()).joined(tally):
                roles.event = joined
                if len(wording) > _MOST_UNKNOWN_WORDS or (wording and _could_be_a_relation(tokens[place - 1], tally)):
                    roles.misfits.append(wording.text)
                continue
            if roles.event and tally.marked("BARE") and tally.counts == roles.event.counts:
                continue
            if not tally.marked("GOT") and (tally.has_outcome or not tally.marked("FLIPPED")):
                roles.misfits.append(token.text)
        others.append(token._replace(value=tally) if token.tag == "TALLY" else token)
    return others


def _could_be_a_relation(word: Token, tally: Tally) -> bool:
    """A bare count means `exactly`, but not after an unknown word, as in `the chance of sub 5 heads`."""
    is_bare = any(not amount.relation and not amount.is_share for amount in tally.counts.values())
    return is_bare and not tally.is_run and word.tag in ("WORD", "PLURAL") and not word.text.endswith("ing")


def _tally_at(place: int, roles: Roles, asking: bool) -> Tally | None:
    """The tally that a token stands for, marked with what its neighbours say about it."""
    tokens, token = roles.tokens, roles.tokens[place]
    before, after = Tokens(tokens[max(0, place - _NEARBY) : place]), Tokens(tokens[place + 1 : place + 1 + _NEARBY])
    previous, following = Tokens(before[-1:]), Tokens(after[:1])
    if token.tag == "ALIKE":
        if not asking or following.has("COIN", "WORD", "TALLY", "P"):
            return None
        tally = Tally({"alike": EVERY})
    elif token.tag == "SIDE":
        nearby = [*before.every("TALLY"), *after.every("TALLY")]
        is_future = any(tally.marked("NEXT") and not tally.counts for tally in nearby)
        if not is_future and not (asking and not previous.has("WORD", "TOWARDS")):
            if any(not tally.marked("OF") for tally in following.every("TALLY")) or previous.has("TALLY", "NOT"):
                roles.misfits.append(token.text)
            return None
        tally = Tally({token.value: EVERY}).marking("BARE", *([] if token.text.endswith("s") else ["SINGLE"]))
    elif token.tag == "MAJORITY" and not asking:
        return None
    else:
        tally = token.value
    is_told = tally.marked("GOT") or following.has("GOT") or (tally.is_whole and _asks_only_of_the_past(tokens))
    if tally.marked("NEXT") and not asking and is_told:
        tally = replace(tally, marks=tally.marks - {"NEXT"} | {"THEN"})  # `the next 20 had 8 heads`
    elif tally.order and any(each.marked("NEXT") and not each.has_outcome for each in following.every("TALLY")):
        tally = tally.marking("NEXT")  # `HHT as the next three`
    if tally.has_outcome and before.find(_NEGATION):
        tally = tally.marking("NEGATED")
    return tally.marking(*(neighbour.tag for neighbour in previous.only(*_INHERITED)))


def _asks_only_of_the_past(tokens: Tokens) -> bool:
    """`14 heads in the first 25 and 20 in the next 35. Is it fair?`"""
    has_a_first = any(tally.marked("FIRST") for tally in tokens.every("TALLY"))
    return has_a_first and tokens.has("FAIR", "BIASED", "TEST") and not tokens.has("CHANCE", "PREDICT", "GIVEN")


def _group(tokens: Tokens, roles: Roles) -> None:
    """A share is a stated bias, unless some total has no other count."""
    roles.spare = Tokens(token for token in tokens if token.tag != "TALLY")
    roles.rates = [tally for tally in tokens.every("TALLY") if tally.is_rate]
    roles.batches = _completed(_batches(Tokens(token for token in tokens if token.value not in roles.rates)), roles)
    if roles.rates and not all(batch.has_outcome for batch in roles.batches):
        batches = _completed(_batches(tokens), roles)
        roles.rates = [batch for batch in batches if batch.is_rate]
        roles.batches = [batch for batch in batches if not batch.is_rate]


def _batches(tokens: Tokens) -> list[Tally]:
    """Each tally joins the batch before it if that has room, and otherwise starts a new one."""
    batches: list[Tally] = []
    between = Tokens()
    for token in tokens:
        if token.tag != "TALLY":
            between.append(token)
            continue
        last, tally = batches[-1] if batches else None, token.value
        joined = last and last.joined(tally)
        is_parted = between.has(*_ENDS_A_BATCH) or tally.marked("MORE", "ANOTHER", "THEN")
        if last and joined and (not last.is_whole or (not is_parted and (joined.is_run or _adds_up(joined)))):
            changes_hands = any(word.text in PEOPLE or word.tag == "OTHER" for word in between if word.text != "other")
            changes_hands |= bool(last.counts) and any(
                each.text.startswith(("he ", "she ")) for each in (*between, token)
            )
            batches[-1] = joined.marking("SOMEONE") if changes_hands and not last.is_whole else joined
        else:
            batches.append(tally.marking("THEN") if between.has("THEN", "PLUS") else tally)
        between = Tokens()
    return batches


def _adds_up(tally: Tally) -> bool:
    try:
        tally.as_flips()
    except Refusal:
        return False
    return True


def _completed(batches: list[Tally], roles: Roles) -> list[Tally]:
    """A batch that is only a part belongs to the event, or else adds to, repeats or contradicts an earlier one."""
    whole: list[Tally] = []
    for batch in batches:
        if batch.is_whole:
            whole.append(batch)
        elif roles.event and _completes(roles.event, batch) and (event := roles.event.joined(batch)):
            roles.event = event
            if whole and event.order and not batch.marked("MORE", "ANOTHER"):  # it may correct the flips seen
                roles.misfits.append(str(batch.total))
        elif whole and batch.counts and batch.marked("MORE", "ANOTHER", "THEN") and not batch.is_rate:
            whole.append(batch.marking("ROW"))
        elif whole and (joined := whole[-1].joined(batch)):
            whole[-1] = joined
        elif not any(_repeats(batch, earlier) for earlier in whole):
            whole.append(batch)
    return whole


def _completes(event: Tally, part: Tally) -> bool:
    if part.counts:
        return not event.has_outcome and not part.marked("GOT")
    is_past = part.marked("FLIPPED", "GOT") and not part.marked("MORE", "ANOTHER")
    return event.total is None and not (is_past and event.marked("BARE", "NEXT"))


def _repeats(part: Tally, batch: Tally) -> bool:
    if not _adds_up(batch):
        return False
    flips = batch.as_flips()
    known = {"heads": Amount(flips.heads), "tails": Amount(flips.tails)}
    return part.total in (None, flips.total) and part.counts.items() <= known.items()
