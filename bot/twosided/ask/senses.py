"""A word with two meanings gets one from its neighbours, and one that adds nothing where it stands is dropped."""

from twosided.ask.grammar import Builder, Rule, Token, Tokens, becomes, dropped, retagged


def _without(*texts: str) -> Builder:
    return lambda found: [token for token in found if token.text not in texts]


def _tossed_once(found: Tokens) -> list[Token]:
    """`4 coins are tossed once` is 4 flips."""
    return found[:1] if found.first("OFTEN") == "1" else found


def _both_sides(found: Tokens) -> list[Token]:
    """`6 heads + 10 tails` is one batch."""
    return [token for token in found if token.tag != "PLUS"] if len(set(found.every("SIDE"))) == 2 else found


RULES = (
    Rule(retagged("OFTIME", "time"), "(?<= SHARE | PERCENT ) TIMES"),  # `half the time`
    Rule(becomes("CHANCE"), "(?<! [NUMBER SHARE] ) PERCENT OFTIME"),  # `what percent of the time`
    Rule(retagged("POOL", "same", "of same"), "ALIKE (?= COIN )"),
    Rule(retagged("FLIPS", "throwing", "tossing", "flipping"), "(?<= of NUMBER ) FLIPPED (?= COMMA | STOP )"),
    Rule(becomes("OTHER"), "(?<= COMMA | AND ) ANOTHER (?= GOT NUMBER )"),  # `one gave 9, another gave 4`
    Rule(retagged("ORDINAL", "second", "2nd"), "(?<= CHANCE ) FIRST (?= FLIPS IS SIDE word? STOP{0,3} $ )"),
    Rule(retagged("P", "heads probability"), "(?<= ROUGHLY | OF ) (?<! CHANCE OF ) SIDE CHANCE (?= STOP | $ )"),
    Rule(retagged("FLIPS", "one"), "(?<= ORDINAL ) NUMBER"),  # `the third one`
    Rule(retagged("OF", "one for"), "NUMBER OF (?= NUMBER SIDE OF NUMBER )"),  # `I need one for 7 heads in 30`
    Rule(retagged("NEXT", "coming"), "(?<= OF ) IS (?= NUMBER )"),
    Rule(retagged("GOT", "made up"), "(?<= SIDE ) RANDOM (?= NUMBER | SHARE )"),  # `tails made up 30%`
    Rule(_without("either", "of either"), "[ALIKE WORD] (?= NUMBER [OR COMMA] NUMBER )"),
    Rule(retagged("GOT", "other"), "(?<= SIDE ) OTHER (?= NUMBER [STOP COMMA] )"),  # `and tails the other 20`
    Rule(_without("other"), "(?<= SIDE COMMA | SIDE AND ) OTHER (?= NUMBER GOT SIDE )"),
    Rule(_without("am"), "(?<! [NUMBER SHARE] ) UNIT"),
    Rule(_without("single", "lone"), "NONE NUMBER"),  # `not one single head`
    Rule(_without("once"), "NONE links SIDE OFTEN"),  # `never got tails once`
    Rule(_without("of", "in"), "ALL NUMBER OF FLIPS", "SIDE link OF SHARE NUMBER"),
    Rule(_tossed_once, "COINS links EACH? flip? OFTEN EACH?"),
    Rule(_both_sides, "NUMBER SIDE PLUS NUMBER SIDE"),
    Rule(
        lambda found: [token._replace(tag="EQUALS") if token.tag == "DASH" else token for token in found],
        "(?<! NUMBER ) SIDE DASH NUMBER SIDE DASH NUMBER",
    ),
    Rule(
        dropped,
        "(?<= PRIOR | NAMEDPRIOR ) PLUS",
        "(?<= OF ) LETTER EQUALS (?= NUMBER NEXT )",  # `in m = 5 future flips`
        "THEN (?= CHANCE )",
        "MOSTLY (?= COINS IS [WORD ROUGHLY]? FAIR )",
    ),
    Rule(
        retagged("COIN", "one"),  # `the bent one gave 12 heads`
        "(?<= word | flip | [OTHER FIRST BIASED FAIR] ) NUMBER"
        "(?= links (?: link SIDE )? NUMBER (?: TIMES | of | SIDE ) )",
    ),
)
