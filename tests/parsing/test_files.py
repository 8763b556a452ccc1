"""Files of flips, as a class saves them."""

import io
import zipfile

import openpyxl
import pytest

from running import cli, cli_json
from twosided.core.errors import Refusal
from twosided.parsing.flip_files import read_flip_file
from twosided.parsing.uploads import Upload


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "HHTHT",
        "H\nH\nT\nH\nT\n",
        "My flips\nHHT\nHT",
        "Heads\n1\n1\n0\n1\n0",
        "Heads\nH\nH\nT\nH\nT",
        "H/T\nH\nH\nT\nH\nT",
        "tails\n0\n0\n1\n0\n1",
        "result (1=tails)\n0\n0\n1\n0\n1",
        "result\nheads\nheads\ntails\nheads\ntails",
        "1,H\n2,H\n3,T\n4,H\n5,T",
        "1,1\n2,1\n3,0\n4,1\n5,0",
        ",flip\n0,1\n1,1\n2,0\n3,1\n4,0",
        "Stats 101, week 3\r\nGroup;1\r\n\r\nFlip;Result\r\n1;H\r\n2;H\r\n;\r\n3;T\r\n4;H\r\n5;T\r\n",
        "sep=;\nno;name;side;group\n1;Zoë;H;1\n2;Al;H;1\n3;Bo;T;1\n4;Cy;H;1\n5;Di;T;1",
        "flip\tresult\n1\tH\n2\tH\n3\tT\n4\tH\n5\tT",
        "name,flip 1,flip 2,flip 3\nAnn,H,H,T\nBo,H,T,",
        "Flip,1,2,3,4,5\nResult,H,H,T,H,T",
        "H,H,T\nH,T",
        "1. H\n2. H\n3. T\n4. H\n5. T",
        "1 H\n2 H\n3 T\n4 H\n5 T",
        "Flips: HHTHT",
        ' [1] "H" "H" "T"\n [4] "H" "T"',
        "Heads-Tails\nHHTHT",
        "Flip,Result,Heads,Tails\n1,H,1,0\n2,H,2,0\n3,T,2,1\n4,H,3,1\n5,T,3,2",
        "Flip,Heads,Tails\n1,x,\n2,x,\n3,,x\n4,x,\n5,,x",
        "Flips,Heads\n1,1\n2,1\n3,0\n4,1\n5,0",
        "Flip,Result\n1,H\n2,H\n3,T\n4,H\n5,T\n\nHeads,3\nTails,2",
        "Flip,Result\n1,1\n2,1\n3,0\n4,1\n5,0\nTotal,10",
        "Flip,Result\n1,H,,Heads,3\n2,H,,Tails,2\n3,T\n4,H\n5,T",
        "Heads and Tails\nH\nH\nT\nH\nT",
        "Heads?\n1\n1\n0\n1\n0",
        "Result (Heads=0)\n0\n0\n1\n0\n1",
        '"0 - heads, 1 - tails"\n0\n0\n1\n0\n1',
        '"","x"\n"1","H"\n"2","H"\n"3","T"\n"4","H"\n"5","T"',
        ",0\n0,1\n1,1\n2,0\n3,1\n4,0",
        "Ann,1\nBo,1\nCy,0\nDi,1\nEd,0",
        "is_heads\nTRUE\nTRUE\nFALSE\nTRUE\nFALSE",
    ],
)
def test_files_of_flips(text, encoding):
    assert read_flip_file(Upload("flips.csv", text.encode(encoding))).order == "HHTHT"


@pytest.mark.parametrize(
    "text",
    [
        "12/20",
        "Our result\n12 heads, 8 tails",
        "12 heads\n8 tails",
        "heads,tails\n12,8",
        "How many heads?,How many tails?\n7,3\n5,5",
        ",Heads,Tails\nObserved,12,8\nExpected,10,10\nPercent,60,40",
        "Heads,Tails\n12,8\n0.6,0.4",
        "Student,Heads,Tails\nAnn,7,3\nBo,5,5\nAverage,6,4",
        "Student,Heads out of 10\nAnn,10\nBo,2",
        "Name,Female,Heads in 10\nAnn,1,7\nBo,0,5",
        "Outcome,Expected,Observed\nHeads,10,12\nTails,10,8",
        ",Trial 1,Trial 2,Total\nHeads,7,5,12\nTails,3,5,8",
        "Outcome,Tally,Frequency\nHeads,IIII IIII II,12.0\nTails,IIII III,8.0",
        "side,count\nHeads,12\nTails,8\nTotal,20",
        "student;heads;flips\nAnn;7;10\nBo;5;10\nTotal;12;20",
    ],
)
def test_files_of_counts(text):
    flips = read_flip_file(Upload("flips.txt", text.encode()))
    assert (flips.heads, flips.tails) == (12, 8)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("flip,result\n1,H\n2,X\n3,T", "Row 3, column B has `X`"),
        ("X\nH\nT\nH", "Row 1"),
        ("haeds\ntails\nheads", "Row 1"),
        ("HHXT\nHHTT", "Row 1"),
        ("1,edge\n2,H\n3,T\n4,T", "Row 1"),
        ("H,T,oops\nH,T", "Row 1"),
        ("1\n0\n2\n1", "Row 3"),
        ("H\nT\n1\nH", "Row 3"),
        ("H\nT\nH\nend", "Row 4"),
        ("guess,result\nH,T\nT,T", "can't tell which"),
        ("side,count\nH,3\nT,2\nH,4", "count"),
        ("name,heads,tails\nAnn,7,3\nBo,5,5\nTotal,12,9", "not the sum"),
        ("", "empty"),
        ("Heads,Tails\n20,0\n1,0", "shares"),
        ("Coin 1,Coin 2\nH,T\nH,T", "can't tell which"),
        ("Student,Heads,Tails", "no counts"),
        ("Student,Heads,Flips\nAnn,6,10\nBo,,10", "Row 3: a count is blank"),
        ("Flips,Heads\n10,6\n20,11\n30,17", "running totals"),
        ("Result,Percent\nHeads,60%\nTails,40%", "no observed counts"),
        ("Outcome,Observed\nHH,15\nHT,6\nTH,4\nTT,5", "may count"),
        ("Name,Score\nAnn,11\nBo,10", "Row 2"),
        ("Name,Female,Score\nAnn,1,6\nBo,0,7\nCy,0,4", "may count"),
    ],
)
def test_a_doubtful_file_is_never_guessed_at(text, cause):
    with pytest.raises(Refusal) as refusal:
        read_flip_file(Upload("flips.csv", text.encode()))
    assert cause in str(refusal.value)


def test_workbooks(tmp_path):
    rows = [["Coin lab"], [], ["Toss", "Result"], [1, 1], [2, 1.0], [], [3, 0]]
    (path := tmp_path / "class.xlsx").write_bytes(workbook([["Read me first"]], rows))
    assert (cli_json("test", "--file", path)["heads"], cli_json("test", "--file", path)["flips"]) == (2, 3)
    path.write_bytes(workbook(rows, rows))
    assert "Keep only one" in cli("test", "--file", path).stderr
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(51 * 2**20))
    assert "50 MB" in cli("test", "--file", path).stderr


@pytest.mark.parametrize(
    ("cell", "value", "cause"),
    [("A3", "#REF!", "#REF!"), ("XFD1000000", "H", "cells")],
)
def test_a_broken_or_far_off_cell_is_named(cell, value, cause):
    book = openpyxl.load_workbook(io.BytesIO(workbook([["Result"], ["H"], ["T"], ["H"]])))
    book.worksheets[-1][cell] = value
    book.save(saved := io.BytesIO())
    with pytest.raises(Refusal, match=cause):
        read_flip_file(Upload("flips.xlsx", saved.getvalue()))


def test_one_long_text_in_many_cells_counts_each_time():
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", f"<sst><si><t>{'H' * 30_000}</t></si></sst>")
        archive.writestr("xl/worksheets/sheet1.xml", '<row><c t="s"><v>0</v></c></row>' * 2000)
    with pytest.raises(Refusal, match="50 MB"):
        read_flip_file(Upload("flips.xlsx", saved.getvalue()))
