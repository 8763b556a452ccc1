"""Flips, priors and events as people type and save them."""

import io
import zipfile
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import cli, cli_json
from twosided import jobs
from twosided.errors import Ambiguous, Refusal
from twosided.reading.events import read_event
from twosided.reading.flips import read_flips
from twosided.reading.priors import read_prior
from twosided.reading.uploads import Upload


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "HHTH",
            "h h t h",
            "H,H,T,H",
            "H\nH\r\nT\nH\n",
            "heads, Heads, tails and head",
            "H-H-T-H",
            "H/H/T/H",
            "HH TH.",
        ),
        *(
            "1101",
            "1 1 0 1",
            "1,1,0,1",
            "[1, 1, 0, 1]",
            "`HHTH`",
            "```\nHHTH\n```",
            "```text\nHHTH\n```",
            "```HH\nTH```",
        ),
        *(
            "['H', 'H', 'T', 'H']",
            "“HHTH”",
            "ＨＨＴＨ",
            "H\u200bH\u00a0T H",
            "1. H 2. H 3. T 4. H",
            "**HHTH**",
            "[1] 1 1 [3] 0 1",
            '[1] "H" "H" "T" "H"',
        ),
    ],
)
def test_sequences(typed):
    assert read_flips(typed).order == "HHTH"


@pytest.mark.parametrize(
    "typed",
    [
        *("12/20", "12 / 20", "12 of 20", "12 out of 20", "12 in 20", "12 heads 8 tails", "8T 12H", "8t12h", "`12/20`"),
        *("12 heads in 20 flips", "8 tails out of 20", "8/20 tails", "heads: 12, tails: 8", "H=12 T=8", "n=20, h=12"),
        *("20 flips, 12 heads", "12 Heads and 8 Tails.", "60% of 20", "40% tails in 20 tosses", "12H-8T", "(12/20)"),
        *(
            "12 heads, 8 tails in 20 flips",
            "H12 T8",
            "I got 12 heads out of 20",
            "12/20 (60%)",
            "x=12, n=20",
            "１２／２０",
            "12 heads / 8 tails",
            "out of 20 flips, 12 heads",
        ),
    ],
)
def test_counts(typed):
    assert (read_flips(typed).heads, read_flips(typed).tails) == (12, 8)


@pytest.mark.parametrize(
    "typed", ["5,067 out of 10,000", "5 067 / 10 000", "5067/10k", "5067 of 1e4", "Kerrich", "Kerrich's coin"]
)
def test_large_counts(typed):
    assert (read_flips(typed).heads, read_flips(typed).total) == (5067, 10000)


@pytest.mark.parametrize(
    "typed", ["12 20", "12,20", "12:8", "12-8", "60 100", "10 11", "1,000", "12", "10", "60/40", "1,000,000"]
)
def test_what_could_mean_two_things_gets_a_question(typed):
    with pytest.raises(Ambiguous):
        read_flips(typed)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("HHTXHT", "HHTXHT\n   ^"),
        ("HHT?T", "`?`"),
        ("HHT1H", "`1`"),
        ("1 0 1 1 2 0", "`2`"),
        ("1011201", "one number"),
        ("heads, tials", "`tials`"),
        ("H*H", "`*`"),
        ("HTHT...", "`.`"),
        ("-3/20", "negative"),
        ("12 heads -8 tails", "negative"),
        ("12.5/20", "whole number"),
        ("5.067/10.000", "decimal point"),
        ("10²/200", "`²`"),
        ("12 heads", "two of"),
        ("12 heads 8", "can't tell"),
        ("1H 2T 3H", "can't tell"),
        ("12 heads 11 tails 20 flips", "make 23 flips"),
        ("0/0", "no flips"),
        ("33% of 20", "whole number"),
        ("1/" + "9" * 100, "limit"),
        ("``", "no flips"),
    ],
)
def test_faults_are_named(typed, cause):
    with pytest.raises(Refusal) as refusal:
        read_flips(typed)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("read", "typed", "meaning"),
    [
        (read_prior, "Beta(2, 2)", "beta:2,2"),
        (read_prior, "beta 1/2 0.5", "jeffreys"),
        (read_prior, "Jeffreys' prior", "jeffreys"),
        (read_prior, "fair: 90%", "fair:0.9"),
        (read_prior, "coins: 1=1, 1/2 = 999", "coins:0.5=999,1=1"),
        (read_prior, "Beta(a=2, b=5)", "beta:2,5"),
        (read_event, "h, h, t", "HHT"),
        (read_event, "two heads", "exactly 2 heads in 2"),
        (read_event, "no heads in five coin flips", "exactly 0 heads in 5"),
        (read_event, "7+ heads in 10", "at least 7 heads in 10"),
        (read_event, "at least 7 out of 10 heads", "at least 7 heads in 10"),
        (read_event, "More than 60 heads in the next 100 flips", "at least 61 heads in 100"),
        (read_event, "fewer than 4 tails in 15", "at most 3 tails in 15"),
        (read_event, "7 or more heads in 10", "at least 7 heads in 10"),
        (read_event, "between 450 and 550 heads in 1,000", "between 450 and 550 heads in 1000"),
        (read_event, "5 tails in a row in 30", "run of 5 tails in 30"),
        (read_event, "hth within 10", "HTH within 10"),
    ],
)
def test_priors_and_events(read, typed, meaning):
    assert str(read(typed)) == meaning


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["chance", "HT, TH"], "one event at a time"),
        (["test", "HT", "--prior", "beta:1,000"], "two numbers"),
        (["chance", "HH/TT"], "one event at a time"),
        (["chance", "run of 5 in 20"], "run of 5 alike in 20"),
        (["chance", "7 heads in 10"], "exactly 7 heads in 10"),
        (["chance", "at least 11 heads in 10"], "can't be 11 heads"),
        (["chance", "run of 3 heads in 1001"], "1,000 future flips"),
        (["chance", "exactly 3 heads in 1000001"], "1,000,000 future flips"),
        (["test", "HT", "--null", "70"], "70%"),
        (["test", "HT", "--null", "1"], "single tail"),
        (["test", "HT", "--level", "0.05"], "95%"),
        (["test", "HT", "--prior", "beta:-1,2"], "Beta prior"),
        (["test", "HT", "--prior", "grid:1000000"], "10,001"),
        (["test", "HT", "--tail", "up"], "two-sided"),
        (["test", "--file", "missing.csv"], "can't open"),
    ],
)
def test_the_terminal_refuses_with_status_2(arguments, cause):
    result = cli(*arguments)
    assert result.exit_code == 2 and cause in result.stderr and not result.stdout


@settings(max_examples=500)
@given(
    st.lists(st.sampled_from([*"HT01279/,.:=%-e^() \n`٣İ", "heads", "of", "in", "beta", "coins", "run of", "k"])).map(
        "".join
    )
)
def test_no_text_crashes_a_reader(text):
    for read in (read_flips, read_prior, read_event, lambda typed: jobs.flips_in_file(Upload("a.csv", typed.encode()))):
        with suppress(Refusal):
            assert str(read(text))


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
    assert jobs.flips_in_file(Upload("flips.csv", text.encode(encoding))).order == "HHTHT"


@pytest.mark.parametrize(
    "text",
    [
        "12/20",
        "Our result\n12 heads, 8 tails",
        "12 heads\n8 tails",
        "heads,tails\n12,8",
        "How many heads?,How many tails?\n7,3\n5,5",
        ",Heads,Tails\nObserved,12,8\nExpected,10,10\nPercent,60,40",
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
    flips = jobs.flips_in_file(Upload("flips.txt", text.encode()))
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
        ("Coin 1,Coin 2\nH,T\nH,T", "can't tell which"),
        ("Student,Heads,Tails", "no counts"),
        ("Student,Heads,Flips\nAnn,6,10\nBo,,10", "Row 3: a count is blank"),
        ("Flips,Heads\n10,6\n20,11\n30,17", "running totals"),
        ("Result,Percent\nHeads,60%\nTails,40%", "no observed counts"),
        ("Student,Side,n\nAnn,H,6\nAnn,T,4\nBo,H,7\nBo,T,3", "may count"),
        ("Outcome,Observed\nHH,15\nHT,6\nTH,4\nTT,5", "may count"),
        ("Name,Score\nAnn,11\nBo,10", "Row 2"),
        ("Name,Female,Score\nAnn,1,6\nBo,0,7\nCy,0,4", "may count"),
    ],
)
def test_a_doubtful_file_is_never_guessed_at(text, cause):
    with pytest.raises(Refusal) as refusal:
        jobs.flips_in_file(Upload("flips.csv", text.encode()))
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
