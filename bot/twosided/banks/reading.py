"""Teachers' files of questions: CSV, XLSX, GIFT, Aiken and Moodle XML in, and CSV or XLSX out."""

import re
from itertools import islice

from twosided.banks import aiken, gift, moodle, sheets
from twosided.banks.bank import Bank
from twosided.banks.columns import is_heading
from twosided.banks.writing import template, write_bank
from twosided.core import limits
from twosided.core.errors import Refusal
from twosided.core.markup import quote
from twosided.parsing.tables import heading_delimiter
from twosided.parsing.uploads import Upload

__all__ = ["read_bank", "template", "write_bank"]

_SAVE_AS = dict.fromkeys((".xls", ".xlsb", ".ods", ".numbers"), ".xlsx or .csv") | dict.fromkeys(
    (".doc", ".docx", ".odt", ".rtf", ".pdf"), "plain text (.txt), in GIFT or Aiken format"
)


def read_bank(upload: Upload) -> Bank:
    """Every question in the file, either taken or listed as a problem. Refuses a file that has none."""
    bank = _read(upload)
    if not bank.questions and not bank.problems:
        raise Refusal(f"{quote(upload.name)} has no questions in it.")
    return bank


def _count(sign: re.Pattern[str], text: str) -> int:
    return sum(1 for _ in islice(sign.finditer(text), limits.BANK_QUESTIONS))


def _read(upload: Upload) -> Bank:
    if upload.suffix in _SAVE_AS:
        raise Refusal(f"I can't read {quote(upload.suffix)} files. Save it as {_SAVE_AS[upload.suffix]}.")
    if upload.is_workbook:
        return sheets.read(upload)
    if upload.suffix == ".xml":
        return moodle.read(upload)
    text = upload.text()
    if re.match(r"\s*+<(?:\?xml|quiz)\b", text):
        return moodle.read(upload)
    if upload.suffix in (".csv", ".tsv") or heading_delimiter(text, is_heading):
        return sheets.read(upload)
    gift_signs, aiken_signs = _count(gift.SIGN, text), _count(aiken.KEY_LINE, text)
    if gift_signs > aiken_signs or (upload.suffix == ".gift" and not aiken_signs):
        return gift.read(text)
    if aiken_signs:
        return aiken.read(text)
    raise Refusal(
        f"I found no questions in {quote(upload.name)}. GIFT has answers in braces, like `{{=right ~wrong}}`. "
        "Aiken ends each question with a line like `ANSWER: B`. A table has headings like `Question,A,B,Correct`."
    )
