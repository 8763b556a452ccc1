"""Second thoughts, as in `oh wait, it was 24 flips`: what is said again goes in the place of what was said."""

from twosided.ask.grammar import Rule, Token, Tokens, dropped, pattern

_VALUES = ("NUMBER", "SHARE", "SEQUENCE")
_APOLOGY = "(?: [COMMA STOP DASH NONE]{0,2} SORRY ){1,3} [COMMA NONE IS GOT EQUALS STOP]{0,3}"
_SECOND_THOUGHT = pattern(
    f"{_APOLOGY} (?= [FLIPS FLIPPED NEXT]? RELATION? [NUMBER SHARE SEQUENCE SIDE] | of NUMBER | [TOTAL P] link )"
)
# One value, with the words that say what it is.
_RESTATED = pattern(
    """[COMMA AND]? (?: (?: of? NEXT | of | flip | [TOTAL P] link | SIDE link? )? RELATION? [NUMBER SHARE SEQUENCE]
    (?: [FLIPS TIMES]? (?: links SIDE (?! link? NUMBER (?! links SIDE | FLIPS | TIMES ) ) )? )
    | SIDE (?! links amount | COMMA? [SIDE SEQUENCE] ) ) (?: COMMA? NOT [NUMBER SHARE SIDE] )?"""
)
_SIDE_AFTER = pattern("TIMES? links SIDE")
_SIDE_BEFORE = pattern("SIDE links $")
_SIDES_COME_FIRST = pattern("(?<! NUMBER ) SIDE links NUMBER SIDE")
_TOTAL_BEFORE = pattern("(?: (?<! [CHANCE RUN] ) of | TOTAL link? ) $")
_PART_OF = pattern("of NUMBER")
_COUNTS = ("heads", "tails", "count")
_MOST_CORRECTIONS = 3
_FURTHEST_BACK = 6
"""In values, such as counts and shares."""


def corrected(tokens: Tokens) -> Tokens:
    """A correction that could be of two things is left as it is, and so comes to be asked about."""
    for _ in range(_MOST_CORRECTIONS):
        if not (apology := _SECOND_THOUGHT.search(tokens.shape)):
            break
        said, rest = Tokens(tokens[: apology.start()]), Tokens(tokens[apology.end() :])
        open_places = [place for place, token in enumerate(said) if token.tag in _VALUES][-_FURTHEST_BACK:]
        while (again := _RESTATED.match(rest.shape)) and _replace(said, open_places, rest, again.end()):
            rest = Tokens(rest[again.end() :])
        if len(rest) == len(tokens) - apology.end():
            break
        tokens = Tokens(said + rest)
    return tokens


def _role(tokens: Tokens, place: int) -> tuple[str, int | None]:
    """What a value gives, and where the side that it counts is named."""
    shape = tokens.shape
    if tokens[place].tag != "NUMBER":
        return tokens[place].tag, None
    if place and tokens[place - 1].tag == "NEXT":
        return "next", None
    if _TOTAL_BEFORE.search(shape, 0, place) or Tokens(tokens[place + 1 : place + 2]).has("FLIPS", "COINS"):
        return "total", None
    if not _SIDES_COME_FIRST.search(shape) and (found := _SIDE_AFTER.match(shape, place + 1)):
        return tokens[found.end() - 1].value, found.end() - 1
    if found := _SIDE_BEFORE.search(shape, 0, place):
        return tokens[found.start()].value, found.start()
    if _PART_OF.match(shape, place + 1):
        return "count", None
    return "total" if Tokens(tokens[place + 1 : place + 2]).has("TIMES") else "", None


def _replace(said: Tokens, open_places: list[int], rest: Tokens, length: int) -> bool:
    """Puts the first `length` tokens of the rest into what was said, if they have one place there."""
    roles = {place: _role(said, place) for place in open_places}
    again = Tokens(rest[:length])
    values = [place for place, token in enumerate(again) if token.tag in _VALUES]
    if not values:  # `12 heads, sorry, tails`
        sides = [place for place, token in enumerate(said) if token.tag == "SIDE"]
        if len(sides) == 1:
            said[sides[0]] = again.only("SIDE")[0]
        return len(sides) == 1 and not again.has("COMMA", "AND")
    new, (role, side) = again[values[0]], _role(rest, values[0])
    if len(values) > 1:  # `45, not 40`
        places = [place for place in roles if said[place].value == again[values[1]].value]
    elif again.has("RELATION") and (bounds := [place for place in roles if said[place - 1].tag == "RELATION"]):
        places = bounds
    elif role:
        places = [place for place in roles if roles[place][0] == role]
        counts = [place for place in roles if roles[place][0] in _COUNTS]
        if not places and role in _COUNTS and len(counts) == 1:
            places = counts
        places = places or [place for place in roles if place == len(said) - 1 and not roles[place][0]]
    else:
        # In `16 in 24, sorry, 18` the 18 could replace either number, but a 25 could only be the total.
        places = [place for place in open_places[-1:] if said[place].tag == new.tag and len(said) - place <= 2]
        if places and len(roles) > 1 and roles[places[0]][0] == "total" and new.value <= said[places[0]].value:
            return False
    if not places or (len(places) > 1 and len(said) - places[-1] > 5):
        return False
    place = places[-1]
    if side is None and again.has("SIDE"):  # `75% heads, no, 75% tails`
        if not (old := _SIDE_AFTER.match(said.shape, place + 1)):
            return False
        said[old.end() - 1] = again.only("SIDE")[0]
    if side is not None and roles[place][0] == "count":
        return False if rest[side].value == "tails" else _put(said, open_places, place, new, again)
    if side is not None and (old_side := roles[place][1]) is not None:
        said[old_side] = rest[side]
    elif side is not None or (role == "total" and not roles[place][0]):
        said += again.only("SIDE", "FLIPS", "TIMES")
    return _put(said, open_places, place, new, again)


def _put(said: Tokens, open_places: list[int], place: int, new: Token, again: Tokens) -> bool:
    said[place] = new
    open_places.remove(place)
    if again.has("RELATION"):
        has_one = said[place - 1].tag == "RELATION"
        said[place - has_one : place] = again.only("RELATION")
        open_places[:] = [each + (each > place and not has_one) for each in open_places]
    return True


# `45 times, not 40`
_DENIED = Rule(
    lambda found: found[: found.shape.index(found.only("NOT").shape)],
    "NUMBER [SIDE FLIPS TIMES]? COMMA? NOT NUMBER (?! SIDE | FLIPS | of )",
    "SHARE SIDE? COMMA? NOT SHARE (?! SIDE )",
)
# `I thought it was 30, but it is 32`
_WITHDRAWN = Rule(dropped, "CLAIM links NUMBER [SIDE FLIPS TIMES]? COMMA? WITH? SORRY AND? (?= links NUMBER )")
RULES = (_DENIED, _WITHDRAWN)
