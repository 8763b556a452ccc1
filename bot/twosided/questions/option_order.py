"""Whether a teacher's question would still mean the same with its options in another order."""

import re

from twosided.questions.question import Question

_OPTION = r"(?:option|answer|choice|statement|alternative)s?"
_SOME = r"(?:all|none|both|neither|either|any|each|some|one|two|three|four)"
_LABEL = r"\(?\#?(?:[a-f]|[1-6])\)?"
_ABOUT_OTHER_OPTIONS = re.compile(
    rf"""\b(?:above|below)\b(?!\ (?:[-.\d]|an?\b|the\b|half|one|zero|alpha|α|average|chance|its?\b))
    | \b(?:former|latter|previous|preceding|foregoing|aforementioned)\b(?!\ (?:flip|toss|throw|result|outcome|trial))
    | \b{_SOME}\ (?:of\ )?(?:the\ )?(?:these|them|those|others?|rest|following|listed|(?:\w+\ )?{_OPTION})\b
    | ^(?:both|neither|all|all\ three|all\ four)(?:\ (?:is|are)\ \w+)?\W*$
    | ^(?:{_SOME}\ (?:of\ )?|only\ )?{_LABEL}(?:\ ?(?:,|,?\ and|or|nor|&|\+|but\ not)\ {_LABEL})+
      (?:\ only|\ are\ \w+)?\.?$""",
    re.IGNORECASE | re.VERBOSE,
)
_NAMES_A_PLACE = re.compile(
    rf"\b(?:first|second|third|fourth|last) (?:{_OPTION}|one|two|three)\b|\b{_OPTION} \(?#?[a-j1-9]\b(?![.,/]\d)"
    r"|(?<!\w)\([a-f]\)",
    re.IGNORECASE,
)
_LETTER = re.compile(r"\b(?:[B-F]\b|A\b(?! [a-z\d])|A(?= (?:is|and|or)\b))")
_NAME = re.compile(r"\b(?:Pr?\([^()]*\)|(?i:coin|event|group|student|bag|player|team|class|model|study)s? [A-F]\b)")


def depends_on_order(question: Question) -> bool:
    """In doubt it does, since a shuffle would then make the key wrong."""
    options = [option.text for option in question.options]
    remarks = [question.explanation, *(option.feedback for option in question.options)]
    names = set(_LETTER.findall(question.text))  # `events A and B`
    return (
        any(map(_NAMES_A_PLACE.search, [question.text, *options, *remarks]))
        or any(map(_ABOUT_OTHER_OPTIONS.search, options))
        or any(_letters_in(text) - names or len(text) == 1 == len(_letters_in(text)) for text in options)
        or any(map(_letters_in, remarks))
    )


def _letters_in(text: str) -> set[str]:
    return set(_LETTER.findall(_NAME.sub("", text)))
