"""Moodle XML."""

import re
from dataclasses import replace
from functools import partial
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder, tostring
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from twosided.banks import numeric
from twosided.banks.bank import Bank
from twosided.banks.checks import (
    Gatherer,
    Notes,
    Unusable,
    category_topic,
    check_count,
    check_option_count,
    cited,
    right_by_credit,
    unaskable,
)
from twosided.banks.richtext import readable
from twosided.core import limits
from twosided.core.errors import Refusal
from twosided.core.markup import quote
from twosided.parsing.uploads import Upload
from twosided.questions.question import Option, Question

_MOST_ELEMENTS = 80 * limits.BANK_QUESTIONS
_DEEPEST = 100
_KINDS = {
    "essay": "an essay question",
    "matching": "a matching question",
    "match": "a matching question",
    "shortanswer": "a short-answer question",
    "cloze": "a cloze question",
    "multianswer": "a cloze question",
    "description": "a description with no question",
}
_STOCK_FEEDBACK = re.compile(r"(?:Your answer is (?:partially |in)?correct\.)?")


class _Tree(TreeBuilder):
    """Keeps the line on which each question starts, and stops at a limit without reading on."""

    def __init__(self, first_line: int) -> None:
        super().__init__()
        self.parser: Any = DefusedXMLParser(target=self, forbid_dtd=True)
        self.questions: list[tuple[int, Element]] = []
        self._first_line = first_line
        self._depth = self._elements = self._asked = 0

    def start(self, tag: Any, attributes: dict[Any, Any], /) -> Element:
        element = super().start(tag.rpartition("}")[2], attributes)
        self._depth, self._elements = self._depth + 1, self._elements + 1
        if self._depth > _DEEPEST or self._elements > _MOST_ELEMENTS:
            raise Refusal(f"That XML is past the limit of {_MOST_ELEMENTS:,} elements, nested {_DEEPEST} deep.")
        if self._depth == 1 and element.tag != "quiz":
            raise Refusal(f"That is not Moodle XML: it starts with {quote(f'<{element.tag}>')}, not `<quiz>`.")
        if element.tag == "question":
            self.questions.append((self.parser.parser.CurrentLineNumber + self._first_line - 1, element))
            self._asked += element.get("type") != "category"
            check_count(self._asked)
        return element

    def end(self, tag: str, /) -> Element:
        self._depth -= 1
        return super().end(tag.rpartition("}")[2])


def read(upload: Upload) -> Bank:
    gatherer, category, named = Gatherer("Moodle XML"), "", False
    for line, element in _questions(upload):
        if element.get("type") == "category":
            category = element.findtext("category/text") or element.findtext("category") or ""
            continue
        if not named and (named := any(element.findtext(part) for part in ("name/text", "tags/tag/text"))):
            gatherer.note(line, "The questions' names, tags and Moodle settings were left out.")
        gatherer.add(line, partial(_question, element, category))
    return gatherer.bank()


def _questions(upload: Upload) -> list[tuple[int, Element]]:
    data = re.sub(rb"\A(?:\xef\xbb\xbf)?[ \t\r\n]*+(?!\0)", b"", upload.data)  # pasting leaves these before <?xml
    skipped = upload.data.count(b"\n", 0, len(upload.data) - len(data))
    tree = _Tree(skipped + 1)
    try:
        tree.parser.feed(data)
        tree.parser.close()
    except ParseError as error:
        where = f"line {error.position[0] + skipped:,}: {ErrorString(error.code)}"
        raise Refusal(
            f"{quote(upload.name)} is not well-formed XML, at {where}. Export it from Moodle again."
        ) from None
    except DefusedXmlException:
        raise Refusal("That XML has a `<!DOCTYPE>`, which Moodle XML never needs. Remove it.") from None
    except (LookupError, ValueError):
        raise Refusal(f"{quote(upload.name)} declares an encoding that I can't read. Save it as UTF-8.") from None
    return tree.questions


def _text(holder: Element | None, format: str, notes: Notes, *, essential: bool = False) -> str:
    """What the `<text>` inside `holder` says. `format` applies if the holder names none."""
    if holder is None:
        return ""
    if (text := holder.find("text")) is None:
        source = holder.text or ""
    else:  # HTML that was typed in without CDATA has been parsed as elements
        source = (text.text or "") + "".join(tostring(child, encoding="unicode") for child in text)
    return readable(source, holder.get("format", format), notes, essential=essential) if source.strip() else ""


def _question(element: Element, category: str, notes: Notes) -> Question:
    kind = element.get("type", "").lower()
    if kind.startswith("calculated"):
        raise Unusable("This is a calculated question, whose numbers only Moodle can fill in.")
    if kind not in ("multichoice", "truefalse", "numerical"):
        raise unaskable(_KINDS.get(kind, f"a question of type {cited(kind)}"))
    if any(element.findtext(part, "").strip() for part in ("image", "image_base64")):
        raise Unusable("It depends on a picture, which can't be imported.")
    stem, answers = element.find("questiontext"), element.findall("answer")
    check_option_count(len(answers))
    format = "html" if stem is None else stem.get("format", "moodle_auto_format")
    question = Question(
        _text(stem, format, notes, essential=True),
        explanation=_text(element.find("generalfeedback"), format, notes),
        topic=category_topic(category, notes),
    )
    if any(hint.findtext("text", "").strip() for hint in element.findall("hint")):
        notes.append("Its hints were left out.")
    credits = [numeric.number(answer.get("fraction", "0"), "grade") for answer in answers]
    feedback = [_text(answer.find("feedback"), format, notes) for answer in answers]
    if kind == "numerical":
        if unit := element.findtext("units/unit/unit_name"):
            notes.append(f"The unit {cited(unit)} was left out: students type only the number.")
        return numeric.asking_for_best(
            list(map(numeric.Graded, map(_span, answers), credits, feedback)), question, notes
        )
    correct = right_by_credit(credits, notes)
    texts = [_text(answer, format, notes, essential=True) for answer in answers]
    if kind == "truefalse":
        texts = [text.capitalize() for text in texts]
    if element.findtext("single", "").strip().lower() in ("false", "0"):
        notes.append("Moodle lets students tick several options here. Only one is right, so they will choose one.")
    for name, applies in (("correctfeedback", True), ("incorrectfeedback", False)):
        if not _STOCK_FEEDBACK.fullmatch(shared := _text(element.find(name), format, notes)):
            notes.append("Feedback for any right or any wrong answer was added to each option's own.")
            feedback = [f"{own}\n{shared}" if (at == correct) == applies else own for at, own in enumerate(feedback)]
    return replace(question, options=tuple(map(Option, texts, feedback)), correct=correct)


def _span(answer: Element) -> numeric.Span | None:
    value = answer.findtext("text", answer.text or "").strip()
    return None if value == "*" else numeric.within(value, answer.findtext("tolerance", ""))
