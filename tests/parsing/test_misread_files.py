"""Files that could be read wrongly with no word said, or could take more than their share of time and memory."""

import io
import subprocess
import sys
import zipfile

import openpyxl
import pytest

from running import DATA, cli, cli_json

MISREAD = DATA / "misread"


def saved(tmp_path, name, data):
    (path := tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
    return path


@pytest.mark.parametrize(
    "text",
    [
        (MISREAD / "flips-wrong-binary-column.csv").read_text(),
        "female,answer\n1,Agree\n0,Disagree\n0,Agree\n",
        "female,answer\nTRUE,y\nFALSE,y\n",
        "female,answer\nT,1\nT,0\nT,1\n",
    ],
)
def test_two_columns_that_could_be_meant_get_a_question(tmp_path, text):
    result = cli("test", "--file", saved(tmp_path, "flips.csv", text))
    assert result.exit_code == 2 and "female" in result.stderr and "answer" in result.stderr


@pytest.mark.parametrize("command", ["test", "update", "random"])
def test_a_reply_names_the_heading_that_it_read(tmp_path, command):
    path = saved(tmp_path, "flips.csv", "id,Smoker\n" + "".join(f"{row},{row % 3 % 2}\n" for row in range(1, 13)))
    assert "Smoker" in cli(command, "--file", path).stdout


def test_two_keys_are_never_a_decimal(tmp_path):
    table = 'Question,A,B,C,Correct\nQ,0.5,3,1.2,"1,2"\n'
    for path in (MISREAD / "kahoot-two-keys-read-as-decimal.xlsx", saved(tmp_path, "bank.csv", table)):
        bank = cli_json("bank", "check", path)
        assert "1.2" not in [each["correct"] for each in bank["questions"]]
        assert any("several right answers" in each["reason"] for each in bank["problems"])


@pytest.mark.parametrize(
    "tag", ['td colspan="2" style', "td style", "p style", "span hidden data-x", "div contenteditable"]
)
def test_an_attribute_needs_no_value(tmp_path, tag):
    xml = (MISREAD / "html-bare-attribute.xml").read_text().replace('td colspan="2" style', tag)
    (question,) = cli_json("bank", "check", saved(tmp_path, "bank.xml", xml))["questions"]
    assert "Our flips" in question["text"] and "<" not in question["text"]


def test_a_long_answer_keeps_every_digit():
    bank = cli_json("bank", "check", MISREAD / "long-answer-rounded.xml")
    assert [each["correct"] for each in bank["questions"]] == ["137846528820", "1099511627776"]


@pytest.mark.parametrize(
    ("symbol", "encoding"), [("≥", "mac_roman"), ("³", "cp1252"), ("ř", "cp1250"), ("≧", "shift_jis")]
)
def test_an_old_encoding_is_named_with_its_fix(tmp_path, symbol, encoding):
    text = (MISREAD / "mac-roman.csv").read_text("mac_roman").replace("≥", symbol)
    result = cli("bank", "check", saved(tmp_path, "bank.csv", text.encode(encoding)))
    assert result.exit_code == 2 and "line 2" in result.stderr and "CSV UTF-8" in result.stderr


def test_flips_are_read_whatever_the_encoding_of_the_names_beside_them(tmp_path):
    path = saved(tmp_path, "flips.csv", "name,result (1 – tails)\nZoë,1\nRené,0\nJo,0\n".encode("cp1252"))
    assert cli_json("test", "--file", path)["heads"] == 2


def test_a_bare_share_for_a_percentage_is_a_problem_in_a_sheet_and_points_in_moodle(tmp_path):
    sheet = cli_json("bank", "check", saved(tmp_path, "bank.csv", "question,correct\nWhat percentage?,0.5"))
    assert "50% or 0.5%" in sheet["problems"][0]["reason"]
    assert "The answer is 0.5%" in cli("bank", "check", saved(tmp_path, "bank.gift", "What percentage? {#0.5}")).stdout


def ragged_workbook(size):
    """With no cell saying where it is."""
    blank, file = io.BytesIO(), io.BytesIO()
    openpyxl.Workbook().save(blank)
    cell = "<c><v>1</v></c>"
    rows = f"<sheetData><row>{cell * size}</row>{f'<row>{cell}</row>' * size}</sheetData>".encode()
    with zipfile.ZipFile(blank) as source, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            target.writestr(
                name, source.read(name).replace(b"<sheetData></sheetData>", rows).replace(b"<sheetData />", rows)
            )
    return file.getvalue()


MEASURED = """
import re, resource, sys
from twosided.workers import jobs
from twosided.cli import app
jobs.warm_up()
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
for arguments in sys.argv[1:]:
    app(arguments.split("|"), standalone_mode=False)
    assert int(re.search(r"VmHWM:.*?([0-9]+)", open("/proc/self/status").read())[1]) < 300_000, arguments
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's peak memory")
def test_the_largest_inputs_fit_in_300_mb(tmp_path):
    files = {
        "lines.txt": "H\n" * 2_600_000,
        "million.txt": "H\nT\n" * 500_000,
        "prose.txt": "".join(f"line {number}\n" for number in range(400_000)),
        "counts.csv": "Heads,Tails\n" + "7,3\n" * 1_000_000,
        "ragged.csv": "H," * 30_000 + "\n" + "T\n" * 30_000,
        "ragged.xlsx": ragged_workbook(5000),
    }
    commands = [f"test|--file|{saved(tmp_path, *each)}" for each in files.items()]
    commands.append(f"predict|7/9|{'H' * 1000}|--prior|grid:10001")
    result = subprocess.run([sys.executable, "-c", MEASURED, *commands], capture_output=True, text=True)
    assert result.returncode == 0 and "500,000 heads" in result.stdout and result.stderr.count("limit") == 4, (
        result.stderr
    )
