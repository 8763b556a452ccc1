"""Yes-or-no data as surveys, R and SPSS save them."""

import pytest

from running import cli, cli_json

TRIAL = "id,arm,outcome\n1,drug,lived\n2,placebo,died\n3,drug,lived\n4,placebo,lived\n5,drug,died\n6,placebo,NA\n"
SURVEY = "id,female,answer\n1,1,Yes\n2,0,Yes\n3,0,Yes\n4,0,No\n5,0,Yes\n"


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "data.csv").write_text(text)
        return ["--file", tmp_path / "data.csv"]

    return save


@pytest.mark.parametrize(
    ("text", "options", "counts", "note"),
    [
        ("person heads flips\nAda      12    20\nBen       9    20\n", [], (21, 40), "added up"),
        (
            "Timestamp,Did it land heads?\n2027/01/04 9:00,Yes\n2027/01/04 9:01,No\n2027/01/04 9:02,Yes\n",
            [],
            (2, 3),
            "Yes is heads",
        ),
        ('"","outcome"\n"1","success"\n"2","failure"\n"3","success"\n', [], (2, 3), "success is heads"),
        ("id,outcome,average\n1,0,0\n2,1,0.5\n3,1,0.667\n4,0,0.5\n5,1,0.6\n", [], (3, 5), "outcome"),
        ('"","flip"\n"1","H"\n"2",NA\n"3","T"\n"4","H"\n', [], (2, 3), "1 missing"),
        ("id,heads\n1.00,1.00\n2.00,.00\n3.00,1.00\n4.00,1.00\n", [], (3, 4), "1 is heads"),
        ("id;heads\n1,00;1,00\n2,00;,00\n3,00;1,00\n4,00; \n", [], (2, 3), "1 missing"),
        ("Yes\nno\nYES\n", [], (2, 3), "Yes is heads"),
        ("Agree?\nY\nN\nN\n", [], (1, 3), "Y is heads"),
        ("name,passed\nAnn,TRUE\nBo,FALSE\nCy,\nDi,TRUE\n", [], (2, 3), "1 missing"),
        ('"vote"\n"1" "yes"\n"2" "no"\n"3" "yes"\n', [], (2, 3), "yes is heads"),
        ("  age vote\n1  30  yes\n2  41   no\n3  52  yes\n", [], (2, 3), "vote"),
        ("answer,Freq\nNo,8\nYes,12\n", [], (12, 20), "by Freq"),
        ("Student,Side,n\nAnn,H,6\nAnn,T,4\nBo,H,7\nBo,T,3", [], (13, 20), "by n"),
        ("at,tosses,heads\nA,10,6\nB,20,11\nC,50,27\nTotal,50,27\n", [], (27, 50), "running totals"),
        ("tosses so far,heads so far\n10,6\n20,11\n100,52\n", [], (52, 100), "running totals"),
        ("tosses,heads\n10,6\n20,11\n50,27\n100,52\n", None, None, "52/100"),
        ("answer,count\nYes,12\nNo,8\nTotal,20\n", [], (12, 20), "by count"),
        ("y\nyes\nno\nno\n", [], (1, 3), "in y"),
        ("id,died\n1,died\n2,lived\n3,lived\n", ["--column", "died=died"], (1, 3), "in died"),
        ("1,yes\n2,no\n3,no\n", [], (1, 3), "in #2"),
        ("x\nguéri\nmort\ngue\u0301ri\n", ["--column", "x=guéri"], (2, 3), "guéri is heads"),
        (SURVEY, None, None, "female, answer"),
        (SURVEY, ["--column", "Answer"], (4, 5), "answer"),
        (SURVEY, ["--column", "answer=no"], (1, 5), "No is heads"),
        (SURVEY, ["--column", "B"], (1, 5), "female"),
        (SURVEY, ["--column", "age"], None, "Its columns are id, female, answer"),
        (TRIAL, ["--column", "outcome"], None, "Which should I count"),
        (TRIAL, ["--column", "outcome=lived"], (3, 5), "1 missing"),
        (TRIAL, ["--column", "outcome", "--about", "died of patients"], (2, 5), "died"),
        ("id,sex\n1,1\n2,2\n3,2\n", ["--column", "sex=2"], (2, 3), "2 is heads"),
        ("id,answer\n1,Yes\n2,No\n3,Maybe\n4,Yes\n", None, None, "Row 4 has Maybe"),
        ("answer,people\nYes,12\nNo,8\n", None, None, "may count"),
        ("answer,count\nYes,3\nNo,2\nYes,1\n", None, None, "may count"),
    ],
)
def test_a_file_is_read_or_asked_about(saved, text, options, counts, note):
    result = cli("estimate", *saved(text), *options or [])
    assert note in result.output and result.exit_code == (0 if counts else 2), result.output
    if counts:
        facts = cli_json("estimate", *saved(text), *options)
        assert (facts["heads"], facts["flips"]) == counts


@pytest.mark.parametrize(
    ("text", "options", "counts"),
    [
        (TRIAL, ["--column", "outcome=lived"], [2, 3, 1, 2]),
        (TRIAL, ["--column", "outcome=died", "--group", "arm"], [1, 3, 1, 2]),
        (SURVEY, ["--group", "female"], [1, 1, 3, 4]),
        ("arm,cured\n" + "a,yes\n" * 300 + "b,no\n" * 5 + "b,yes\n", [], [300, 300, 1, 6]),
        (
            '"","arm","cured","Freq"\n"1","a","no",3\n"2","b","no",9\n"3","a","yes",7\n"4","b","yes",1\n',
            [],
            [7, 10, 1, 10],
        ),
    ],
)
def test_two_groups_in_a_file(saved, text, options, counts):
    facts = cli_json("compare", *saved(text), *options)
    assert [facts[f"{group}_{key}"] for group in ("first", "second") for key in ("heads", "flips")] == counts


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (SURVEY, [], "can't tell"),
        (SURVEY, ["--column", "answer", "--group", "id"], "has 5"),
        ("H\nT\nH", [], "two groups"),
    ],
)
def test_groups_are_never_guessed(saved, text, options, cause):
    result = cli("compare", *saved(text), *options)
    assert result.exit_code == 2 and cause in result.stderr
