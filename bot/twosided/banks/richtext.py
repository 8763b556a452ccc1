"""Moodle's HTML as plain text that says the same thing.

html.parser is not used: it takes the `<q` of `p<q` for a tag, and is quadratic on tags that never close.
"""

import html
import re

from twosided.banks.checks import Notes, Unusable
from twosided.parsing.scripts import lowered, raised

_LONGEST = 100_000
_BLOCKS = "p|div|h[1-6]|ul|ol|dl|dt|dd|table|caption|blockquote|pre|hr|center|section|figure|figcaption"
_STYLES = "b|strong|i|em|u|ins|mark|font|big|small|code|tt|kbd|var|cite"
_STRUCK = "s|strike|del"
_MEDIA = "img|svg|video|audio|iframe|object|embed|canvas|picture"
_OTHERS = r"br|li|tr|td|th|thead|tbody|tfoot|col|colgroup|sup|sub|a|span|abbr|label|html|body|meta|source|\w+:\w+"
# In `p<a and b>c` the `a` is no tag, so a tag of one letter has to name a real attribute if it gives it no value.
_BARE = r"style|class|id|lang|dir|title|align|hidden|href|name|target|rel|download|contenteditable|data-[\w-]++"
_TOKEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<(?P<hidden>style|script)\b.*?(?:</(?P=hidden)>|\Z)"
    rf"|<(?P<closing>/?)(?=[a-z])(?=(?P<letter>[a-z]\s)?+)(?P<name>{_BLOCKS}|{_STYLES}|{_STRUCK}|{_MEDIA}|{_OTHERS})"
    r"""(?P<attributes>(?:\s++(?:[\w:-]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s"'<>]++)"""
    rf"|(?(letter)(?:{_BARE})\b|[a-z][\w:-]*+)))*+)\s*+/?>",
    re.IGNORECASE | re.DOTALL,
)
_PICTURE = re.compile(rf"<(?:{_MEDIA})[\s>/]|@@PLUGINFILE@@|!\[[^][]*+\]\(", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|\w{2,31});")


def readable(source: str, format: str, notes: Notes, *, essential: bool = True) -> str:
    """`format` is Moodle's name for it. A picture in `essential` text, unlike one in feedback, loses the question."""
    if format.startswith("plain"):
        return source.strip()
    if _PICTURE.search(source):
        if essential:
            raise Unusable("It depends on a picture, sound or attached file, which can't be imported.")
        notes.append("A picture, sound or attached file in the feedback was left out.")
        source = re.sub(r'"data:[^"]*+"', '""', source)
    if len(source) > _LONGEST:
        raise Unusable(f"It is {len(source):,} characters long, which is far past the limit.")
    if re.search(r"<(?:m:|mml:)?math[\s>]", source):
        raise Unusable("It has a MathML formula, which can't be shown. Type the formula as text.")
    if re.search(r"\\[(\[]|\$\$", source):
        notes.append("Its LaTeX will be shown as typed, not as a formula.")
    if format == "markdown" and re.search(r"[*_`]", source):
        notes.append("Its Markdown will be shown as typed, not as formatting.")
    page, end = _Page(notes, keeps_lines=format != "html"), 0
    for token in _TOKEN.finditer(source):
        page.write(source[end : token.start()])
        end = token.end()
        if token["name"]:
            page.tag(token["name"].lower(), token["attributes"], closing=bool(token["closing"]))
    page.write(source[end:])
    return page.text()


class _Page:
    def __init__(self, notes: Notes, keeps_lines: bool) -> None:
        self._notes = notes
        self._keeps_lines = keeps_lines
        self._preformatted = False
        self._in_row = False
        self._cells = 0
        self._pieces: list[str] = []
        self._scripts: list[tuple[str, str, int]] = []  # the tag, sup or sub, and where its text starts
        self._lists: list[tuple[str, int] | None] = []  # a numbered list's style and next number
        self._link = ("", 0)

    def write(self, text: str) -> None:
        if not self._keeps_lines and not self._preformatted:
            text = text.replace("\n", " ")
        self._pieces.append(_ENTITY.sub(lambda found: html.unescape(found[0]), text))

    def tag(self, name: str, attributes: str, closing: bool) -> None:
        if name in ("sup", "sub", "span"):
            self._script(name, attributes, closing)
        elif name == "a":
            self._address(attributes, closing)
        elif name in ("tr", "td", "th"):
            self._table(name, closing)
        elif name == "br":
            self._pieces.append(" " if self._in_row else "\n")
        elif name == "li":
            self._pieces.append("" if closing else f"\0{self._bullet()}\1")
        elif re.fullmatch(_STRUCK, name):
            raise Unusable("It has struck-out text, which would read as ordinary text. Reword it.")
        elif re.fullmatch(_BLOCKS, name):
            self._block(name, attributes, closing)
        if re.fullmatch(_STYLES, name) or re.search("bold|italic|underline|overline", attributes):
            self._notes.append("Formatting such as bold or italics was removed.")

    def text(self) -> str:
        while self._scripts:
            self._script(self._scripts[-1][0], "", closing=True)
        # \0 marks the edge of a block, and \1 the end of a bullet, which the item's first block must not leave behind.
        text = re.sub("\1[\0 ]*+", " ", "".join(self._pieces))
        blocks = filter(None, map(str.strip, text.split("\0")))
        lines = (" ".join(line.split()) for block in blocks for line in block.split("\n"))
        return re.sub(r"\n{3,}", "\n\n", "\n".join(lines))

    def _block(self, name: str, attributes: str, closing: bool) -> None:
        self._pieces.append(" " if self._in_row else "\0")
        if name == "pre":
            self._preformatted = not closing
        elif name in ("ul", "ol") and closing:
            del self._lists[-1:]
        elif name in ("ul", "ol"):
            style = re.search(r"""type=["']?([aAiI])\b|(lower|upper)-(alpha|latin|roman)""", attributes)
            start = re.search(r"""start=["']?([0-9]{1,4})""", attributes)
            mark = "1" if not style else style[1] or getattr("i" if style[3] == "roman" else "a", style[2])()
            self._lists.append((mark, int(start[1]) if start else 1) if name == "ol" else None)

    def _bullet(self) -> str:
        if not self._lists or not self._lists[-1]:
            return "•"
        style, number = self._lists[-1]
        self._lists[-1] = (style, number + 1)
        marks = {"a": "abcdefghijklmnopqrstuvwxyz", "i": ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")}
        mark = dict(enumerate(marks.get(style.lower(), ""), 1)).get(number, str(number))
        return f"{mark.upper() if style.isupper() else mark}."

    def _table(self, name: str, closing: bool) -> None:
        if name == "tr":
            self._in_row, self._cells = not closing, 0
            self._pieces.append("\0")
            self._notes.append("A table became lines of text, with | between its cells.")
        elif not closing:
            self._pieces.append(" | " if self._cells else "")
            self._cells += 1

    def _script(self, name: str, attributes: str, closing: bool) -> None:
        if not closing:
            if len(self._scripts) > 50:
                raise Unusable("Its HTML is nested too deeply to read.")
            styled = re.search(r"vertical-align: ?(sup|sub)", attributes)
            self._scripts.append((name, styled[1] if styled else name, len(self._pieces)))
        elif self._scripts and self._scripts[-1][0] == name:
            _, shift, start = self._scripts.pop()
            if shift != "span":
                self._pieces[start:] = [(raised if shift == "sup" else lowered)("".join(self._pieces[start:]))]

    def _address(self, attributes: str, closing: bool) -> None:
        address, start = self._link
        if closing and address and address not in "".join(self._pieces[start:]):
            self._pieces.append(f" ({address})")
            self._notes.append("A link became its address, in brackets.")
        found = re.search(r"""href=["'](https?://[^"']+)""", attributes)
        self._link = (html.unescape(found[1]) if found else "", len(self._pieces))
