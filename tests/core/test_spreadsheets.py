import csv
import io

import openpyxl
import pytest

from twosided.core.spreadsheets import write_table

FORMULAS = ["=1+1", "+1", "@x", "-2+3", "\t=1", " =1", "#N/A", "1/2"]


def csv_rows(rows):
    return list(csv.reader(io.StringIO(write_table(rows, "csv").decode("utf-8-sig"), newline="")))


def sheet(rows, **options):
    return openpyxl.load_workbook(io.BytesIO(write_table(rows, "xlsx", **options))).active


def test_csv_has_the_mark_and_line_ends_that_excel_expects():
    rows = [["Zoë", 'a,"b"', -2, 0.5, None, "1234567890123456789"]]
    assert write_table(rows, "csv") == '\ufeffZoë,"a,""b""",-2,0.5,,1234567890123456789\r\n'.encode()


@pytest.mark.parametrize("text", FORMULAS)
def test_text_stays_text_in_csv(text):
    assert csv_rows([[text]]) == [[f"'{text}"]]


def test_text_stays_text_in_a_workbook():
    texts = [*FORMULAS, "1234567890123456789", "007"]
    (row,) = sheet(iter([[*texts, 3, 0.5, None, float("nan"), "end"]]))
    assert [cell.value for cell in row] == [*texts, 3, 0.5, None, None, "end"]
    assert {cell.data_type for cell in row[: len(texts)]} == {"s"}


def test_characters_that_a_file_cannot_hold():
    assert sheet([["a\0\x1b\ud800\uffff"]])["A1"].value == "a_x0000__x001B__xD800__xFFFF_"
    assert csv_rows([["\0=a\x1b\ud800"]]) == [["'=a\x1b?"]]


def test_columns_for_typing_are_formatted_as_text():
    assert sheet([["Question"]], for_typing=True).column_dimensions["A"].number_format == "@"


def test_no_rows():
    assert csv_rows([]) == list(sheet([]).values) == []
