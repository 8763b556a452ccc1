"""Banks in spreadsheets, in and out."""

import io
import zipfile
from datetime import datetime

import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from openpyxl.xml.constants import SHARED_STRINGS

from twosided.banks.reading import read_bank
from twosided.banks.writing import template, write_bank
from twosided.parsing.uploads import Upload
from twosided.questions.question import Option, Question


def read(text):
    return read_bank(Upload("bank.csv", text.encode()))


def saved(workbook):
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "Question,A,B,Correct\nWhich?,Heads,Tails,b",
        "Week 1, quiz;;;\n;;;\n\nSTEM;Option A;Option B;KEY\n\nWhich?;Heads;Tails;2\n",
        "question text\tchoice_1\tchoice_2\tAnswer\nWhich?\tHeads\tTails\ttails",
        "Question #,Correct answer,Question,Answer 1,Answer 2\n1,B) Tails,Which?,Heads,Tails\n2,,,,",
        "Question - max 120 characters,Answer 1 - max 75,Answer 2,Correct answer(s)\nWhich?,Heads,Tails,Option 2",
        'sep=|\nQuestion|Option|Option|Answer\n"Which?" | "Heads"|Tails|(B)\nQuestion|Option|Option|Answer',
    ],
)
def test_layouts(text):
    bank = read(text)
    assert (bank.questions, bank.problems, bank.notes) == (
        (Question("Which?", (Option("Heads"), Option("Tails")), correct=1),),
        (),
        (),
    )


@pytest.mark.parametrize(
    ("cells", "right"),
    [
        ("10,20,30,40,2", "20"),
        ("10,20,30,40,30", "30"),
        ("1,2,3,4,3", "3"),
        ("2,1,4,3,B", "1"),
        ("H,T,A,B,Option A", "H"),
        ("H,T,A,B,T", "T"),
        ("0%,50%,100%,,1", "0%"),
        ("1/4,1/2,3/4,,0.5", "1/2"),
        ("AA,Aa,aa,,aa", "aa"),
        ("x,,y,,C", "y"),
        ("True,False,,,F", "False"),
        (",,,,true", "True"),
    ],
)
def test_keys(cells, right):
    assert read(f"Question,A,B,C,D,Correct\nQ,{cells}").questions[0].right_answer == right


@pytest.mark.parametrize(
    ("cells", "reason"),
    [
        ("2,1,4,3,1", "Write A for “2” or B for “1”"),
        ("2.0,1.0,4.0,3.0,1", "more than one option"),
        ("H,T,A,B,A", "Write Option A for “H” or C for “A”"),
        ('w,x,y,z,"A, C"', "several right"),
        ("w,x,y,,D", "not the letter"),
        ("w,x,y,z,B. y", "not the letter"),
        ("w,x,y,z,", "No right answer"),
        ("w,w,y,z,w", "are the same"),
        ("w,,,,A", "two options"),
        (",,,,Paris", "not a number"),
        ("02-Jan,x,y,z,A", "date"),
        (",,,,01/02/2026", "date"),
        ("3:01,x,y,z,A", "time"),
        ("#NAME?,x,y,z,A", "error"),
        ("or not?,w,x,y,z,A", "more cells"),
        ('"fair" coin,x,y,z,A', "quotation mark"),
        (",,,,50 ± 5%", "0.05 either side or 2.5"),
    ],
)
def test_rows_that_cannot_be_taken(cells, reason):
    bank = read(f'Question,A,B,C,D,Correct\n"Two\nlines",w,x,y,z,A\n\nQ,{cells}')
    (problem,) = bank.problems
    assert (len(bank.questions), problem.line) == (1, 5)
    assert reason in problem.reason


def test_keys_that_may_count_from_zero_are_not_guessed():
    bank = read("Question,A,B,Correct\nQ,x,y,0\nR,x,y,1")
    assert (bank.questions, len(bank.problems)) == ((), 2)


@pytest.mark.parametrize("cells", ["0,25;0,05;;", "25%;5%;;", "1/4 ± 0.05;;;", "0.2 to 0.3;;;", ";;0.2;0.3"])
def test_numbers(cells):
    bank = read(f"Question;Answer;Tolerance;Min;Max\nQ;{cells}")
    assert bank.questions == (Question("Q", value=0.25, tolerance=0.05, is_percentage="%" in cells),)


def test_a_right_answer_with_wrong_ones_is_not_always_first():
    rows = "".join(f"\nQuestion {number},1,2,3,None of the above" for number in range(30))
    bank = read(f"Question,Right answer,Wrong 1,Wrong 2,Wrong 3{rows}")
    assert {question.right_answer for question in bank.questions} == {"1"}
    assert {question.correct for question in bank.questions} == {0, 1, 2}


def test_what_is_left_out_is_noted():
    bank = read("Question,A,B,C,Correct,Points\nQ,x,,y,A,2\x07\nR\x07,x,y,,A,2")
    assert [note.line for note in bank.notes] == [1, 2, 3]
    assert "“Points”" in bank.notes[0].reason
    assert bank.questions[1].text == "R"


def test_a_workbook_is_read_as_it_is_shown():
    workbook = openpyxl.Workbook()
    workbook.active.append(["Fill in the next sheet"])
    sheet = workbook.create_sheet("Week 2")
    sheet.append(["Question", "A", "B", "Correct"])
    sheet.append(["Shown", 0.25, 1 / 3, 2])
    sheet["B2"].number_format, sheet["C2"].number_format = "0%", "# ?/?"
    sheet.append(["Dated", datetime(2026, 1, 2), 1, "A"])
    sheet.append(["Fair?", None, None, True])
    bank = read_bank(Upload("bank.xlsx", saved(workbook)))
    assert [(each.options[0].text, each.right_answer) for each in bank.questions] == [("25%", "1/3"), ("True", "True")]
    (problem,) = bank.problems
    assert problem.line == 3
    assert problem.reason.startswith("Sheet “Week 2”: The cell under “A” holds a date")
    assert "left out" in bank.notes[0].reason


def test_an_option_is_rounded_as_its_cell_shows_it():
    workbook = openpyxl.Workbook()
    workbook.active.append(["Question", "A", "B", "C", "Correct"])
    workbook.active.append(["Which?", 1 / 3, 0.125, 2 / 3, "B"])
    for cell, shown_as in (("B2", "0.00"), ("C2", "0.00"), ("D2", "0.0%")):
        workbook.active[cell].number_format = shown_as
    (question,) = read_bank(Upload("bank.xlsx", saved(workbook))).questions
    assert [option.text for option in question.options] == ["0.33", "0.13", "66.7%"]


def test_a_raised_digit_in_a_workbook_stays_raised():
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    workbook.active.append(["Question", "Answer"])
    workbook.active.append(["STEM", 100])
    strings = (
        '<sst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><si><r><t>10</t></r>'
        '<r><rPr><vertAlign val="superscript"/></rPr><t>2</t></r><r><t>_x000D_\nis?</t></r></si></sst>'
    )
    listing = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{SHARED_STRINGS}"/>'.encode()
    with zipfile.ZipFile(io.BytesIO(saved(workbook))) as source, zipfile.ZipFile(file, "w") as target:
        parts = {name: source.read(name) for name in source.namelist()} | {"xl/sharedStrings.xml": strings.encode()}
        parts["[Content_Types].xml"] = parts["[Content_Types].xml"].replace(b"</Types>", listing + b"</Types>")
        for name, data in parts.items():  # as Excel stores text
            target.writestr(name, data.replace(b't="inlineStr"><is><t>STEM</t></is>', b't="s"><v>0</v>'))
    assert read_bank(Upload("bank.xlsx", file.getvalue())).questions[0].text == "10²\nis?"


NASTY = [
    *"=+-@'\";,|\t\n#\\*<&AB12é😀\u2028",
    *("1/2", "2-Jan", "3:01", "_x000D_", "x005F_", "#N/A", "TRUE", "Option B", "sep=;", "Question", "007", "<b>"),
]
texts = st.lists(st.sampled_from(NASTY) | st.characters(categories=["L", "N", "P"]), max_size=5).map("".join)
texts = texts.map(str.strip)
numbers = st.floats(1e-200, 1e200) | st.sampled_from([0.0, 0.1 + 0.2, 1000.0, 1.234])


@st.composite
def questions(draw):
    shared = {"text": draw(texts.filter(bool)), "explanation": draw(texts), "topic": draw(texts)}
    if draw(st.booleans()):
        return Question(**shared, value=draw(numbers) * draw(st.sampled_from([1, -1])), tolerance=draw(numbers))
    options = st.builds(Option, texts.filter(bool), texts)
    chosen = draw(st.lists(options, min_size=2, max_size=10, unique_by=lambda option: tuple(option.text.split())))
    return Question(**shared, options=tuple(chosen), correct=draw(st.integers(0, len(chosen) - 1)))


@pytest.mark.parametrize("format", ["csv", "xlsx"])
@settings(max_examples=100, derandomize=True, deadline=None)
@given(bank=st.lists(questions(), min_size=1, max_size=4))
@example(bank=[Question("a;b\nc;d\ne;f\ng;h", tuple(map(Option, "HTAB")), correct=0)])
@example(bank=[Question(text, (Option(text), Option(f"'{text}"))) for text in NASTY if text.strip()])
def test_an_exported_bank_imports_unchanged(format, bank):
    again = read_bank(Upload(f"bank.{format}", write_bank(bank, format)))
    alterations = [note for note in again.notes if "if it is a rounded one" not in note.reason]
    assert (again.questions, again.problems, alterations) == (tuple(bank), (), [])


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_the_template_imports(format):
    bank = read_bank(Upload(f"template.{format}", template(format)))
    assert [question.right_answer for question in bank.questions] == ["Exactly 50%", "False", "0.375"]
    assert bank.problems == bank.notes == ()
