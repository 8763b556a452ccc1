"""Banks in text formats, and what all formats share."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from running import DATA
from twosided.banks.reading import read_bank
from twosided.core.errors import Refusal
from twosided.parsing.uploads import Upload
from twosided.questions.question import Option, Question

SAMPLES = DATA / "banks"
COINS = (
    Question(
        "After five heads, what is the chance of heads?",
        (Option("Less than 50%", "Tails is never due."), Option("Exactly 50%"), Option("More than 50%")),
        correct=1,
        explanation="Flips are independent.",
        topic="Coins: basics",
    ),
    Question(
        "Is p = 0.03 the chance that Zoë’s coin is fair?",
        (Option("True"), Option("False")),
        correct=1,
        topic="Coins: basics",
    ),
    Question(
        "What is the chance of two heads in three flips?",
        value=0.375,
        tolerance=0.005,
        explanation="HHT, HTH and THH.",
        topic="Counting",
    ),
    Question(
        "Which is significant at the 5% level?",
        (Option("p < 0.05"), Option("p > 0.05"), Option("p² = 0.25")),
        topic="Counting",
    ),
)


def read(text, name="bank.txt"):
    return read_bank(Upload(name, text.encode()))


def only(bank):
    assert bank.problems == ()
    (question,) = bank.questions
    return question


def moodle(stem, kind="multichoice", rest=None):
    rest = rest or '<answer fraction="100"><text>H</text></answer><answer fraction="0"><text>T</text></answer>'
    stem = f'<questiontext format="html"><text><![CDATA[{stem}]]></text></questiontext>'
    return read(f'<quiz>\n<question type="{kind}">{stem}{rest}</question></quiz>')


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("name", "format"), [("coins.csv", "CSV"), ("coins.gift", "GIFT"), ("coins.xml", "Moodle XML")]
)
def test_each_format_gives_the_same_questions_and_is_known_by_its_content(name, format, line_end, encoding):
    text = (SAMPLES / name).read_text("utf-8").replace("\n", line_end).replace(' encoding="UTF-8"', "")
    bank = read_bank(Upload("bank.txt", text.encode(encoding)))
    assert (bank.questions, bank.problems, bank.format) == (COINS, (), format)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("θ", "utf-8"), ("Ω≤", "utf-8"), ("×", "utf-8"), ("Heads", "utf-16-le")],
)
def test_symbols_survive_without_a_byte_order_mark(text, encoding):
    data = f"Question,A,B,Correct\n{text},a,b,A\n".encode(encoding)
    assert only(read_bank(Upload("bank.csv", data))).text == text


def test_aiken():
    bank = read_bank(Upload.from_path(SAMPLES / "coins-aiken.txt"))
    assert (bank.format, bank.problems, bank.notes) == ("Aiken", (), ())
    assert [(each.text, each.right_answer) for each in bank.questions] == [
        (each.text, each.right_answer) for each in COINS if each.options
    ]


def test_aiken_as_people_type_it():
    bank = read("R. A. Fisher flips {H, T}.\nI. Twice\na) 2\nb) 1, or\nthereabouts\nanswer: b\nFeedback: So.")
    assert only(bank) == Question(
        "R. A. Fisher flips {H, T}.\nI. Twice", (Option("2"), Option("1, or thereabouts")), 1, explanation="So."
    )
    assert "joined" in bank.notes[0].reason


def test_one_bad_aiken_question_does_not_spoil_the_next():
    bank = read(
        "One\nA. x\nB. y\n\nTwo\nA. B\nB. A\nANSWER: A\nThree\nA. x\nC. y\nANSWER: A\nFour\nA. x\nB. y\nANSWER: E"
    )
    assert [(each.text, each.right_answer) for each in bank.questions] == [("Two", "B")]
    assert [problem.line for problem in bank.problems] == [1, 9, 13]


@pytest.mark.parametrize(
    ("source", "text", "options", "correct"),
    [
        (r"a\:b \{c\} \~ \# \\n\nd {~1\=2 =e\#}", "a:b {c} ~ # \\n\nd", ["1=2", "e#"], 1),
        ("A coin has {~one =two} sides.", "A coin has _____ sides.", ["one", "two"], 1),
        ("Q {\n\n~a\n\n// aside\n=b\n\n}", "Q", ["a", "b"], 1),
        ("Is\u00a0it?\u00a0{T}", "Is it?", ["True", "False"], 0),
        ("Q {~%50%a ~%100%b}", "Q", ["a", "b"], 1),
        ("Is p<q and r>s? {true}", "Is p<q and r>s?", ["True", "False"], 0),
        ("[plain]<b>x</b> {=50% ~25%}", "<b>x</b>", ["50%", "25%"], 0),
    ],
)
def test_gift_choices(source, text, options, correct):
    question = only(read(source))
    assert (question.text, [each.text for each in question.options], question.correct) == (text, options, correct)


def test_gift_true_or_false_gives_the_feedback_for_a_wrong_answer_first():
    assert only(read("Q {T#no#yes}")).options == (Option("True", "yes"), Option("False", "no"))
    assert only(read("Q {F#no#yes}")).options == (Option("True", "no"), Option("False", "yes"))


@pytest.mark.parametrize(
    ("answers", "right", "wrong"),
    [
        ("#0.3:0.1", ["0.2", "0.4"], ["0.41"]),
        ("#0.1..0.7", ["0.1", "0.7"], ["0.09", "0.71"]),
        ("#-3..-1", ["-3", "-1"], ["0"]),
        ("#\n=%100%5:0#\n=%50%5:2#near\n~#no\n", ["5"], ["6"]),
        ("#1/3", ["1/3"], ["0.333"]),
    ],
)
def test_gift_numbers(answers, right, wrong):
    question = only(read(f"Q {{{answers}}}"))
    assert all(map(question.is_right, right))
    assert not any(map(question.is_right, wrong))


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("Q {}", "essay"),
        ("Q {=a -> b =c -> d}", "matching"),
        ("Q {=two =2}", "short-answer"),
        ("Q {~%50%a ~%50%b ~c}", "several right"),
        ("Q {=a =b ~c}", "several right"),
        ("Q {~a ~b}", "marked as right"),
        ("Q {1:MC:=a~b}", "cloze"),
        ("Q {=a ~b", "braces"),
        ("Q {T}\nR {F}", "blank line"),
        ("Q {\n=X ~ Bin\n~Y\n}", "middle of an answer"),
        ("Q {\n~p=0.5\n~other\n}", "middle of an answer"),
        ("Just words", "no answers"),
        ("Q {=a ~a}", "A and B are the same"),
        ("Q {=a ~}", "B is empty"),
        ("Q {=a " + " ".join(f"~{n}" for n in range(10)) + "}", "11 options"),
        ("Q {#=1 =2}", "several right"),
        ("Q {#1,000}", "1000 or 1.000"),
        ("Q {#1e999}", "too large"),
        ("Q {#3..1}", "backwards"),
        ('[html]<img src\\="a.png">Q {T}', "picture"),
        ("x" * 2392 + "{T}", "2,401"),
        ("*" * 1200 + "{T}", "2,409"),
        ("Q {T####" + "_" * 501 + "}", "explanation"),
        ("Q {=a#" + "x" * 1001 + " ~b}", "feedback on option A"),
    ],
    ids=lambda value: value[:20],
)
def test_a_gift_question_that_cannot_be_asked_is_listed_with_its_line(source, reason):
    bank = read(f"First {{T}}\n\n// a comment\n{source}\n\nLast {{F}}")
    assert [question.text for question in bank.questions] == ["First", "Last"]
    (problem,) = bank.problems
    assert problem.line == 4
    assert reason in problem.reason


@pytest.mark.parametrize(
    ("source", "text", "note"),
    [
        ("p<sup>2</sup>, H<sub>0</sub>, 2<sup>-n</sup>, e<sup>a/b</sup>", "p², H₀, 2⁻ⁿ, e^(a/b)", None),
        ('10<span style="vertical-align: super">3</span>', "10³", None),
        ("p < 0.05, p<a and b>c, &lt;b&gt; &theta; x&notes", "p < 0.05, p<a and b>c, <b> θ x&notes", None),
        ("<p>One\ntwo</p>\n<p>3<br>4</p><!-- x --><style>p {}</style>", "One two\n3\n4", None),
        ('<ol type="i"><li><p>H</p></li><li>T</li></ol><ul><li>x</li></ul>', "i. H\nii. T\n• x", None),
        ("<table><tr><th>H</th><th>T</th></tr><tr><td><p>1</p></td><td>2</td></tr></table>", "H | T\n1 | 2", "table"),
        ("Which is <b>not</b> so?", "Which is not so?", "bold"),
        ('<a href="https://example.org/x">See</a>', "See (https://example.org/x)", "link"),
        (r"\(p^2\)", r"\(p^2\)", "LaTeX"),
    ],
)
def test_html_becomes_text_that_says_the_same(source, text, note):
    bank = moodle(source)
    assert only(bank).text == text
    assert [note in each.reason for each in bank.notes] == ([True] if note else [])


@pytest.mark.parametrize(
    ("stem", "kind", "reason"),
    [
        ("Q", "essay", "essay"),
        ("Q", "ddwtos", "ddwtos"),
        ("Q", "calculated", "calculated"),
        ('<img src="@@PLUGINFILE@@/a.png">', "multichoice", "picture"),
        ("<math><mi>p</mi></math>", "multichoice", "MathML"),
        ("<s>5</s> 6", "multichoice", "struck-out"),
        ("<p> </p>", "multichoice", "no text"),
        ("Q", "numerical", "not a number"),
    ],
)
def test_moodle_problems(stem, kind, reason):
    (problem,) = moodle(stem, kind).problems
    assert problem.line == 2
    assert reason in problem.reason


def test_what_is_left_out_of_a_moodle_question_is_noted():
    bank = moodle(
        "Q",
        rest='<answer fraction="50"><text>H</text>'
        '<feedback><text>See &lt;img src="a.png"&gt;</text></feedback></answer>'
        '<answer fraction="100"><text>p<sup>2</sup></text></answer><hint><text>Think</text></hint>'
        "<incorrectfeedback><text>Read on.</text></incorrectfeedback>",
    )
    assert only(bank).options == (Option("H", "See\nRead on."), Option("p²"))
    for word, note in zip(["hints", "picture", "Part marks", "any wrong answer"], bank.notes, strict=True):
        assert word in note.reason


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.txt", "Dear class", "no questions"),
        ("a.csv", "", "no questions"),
        ("a.csv", "x,y\n1,2", "headings"),
        ("a.csv", "Question,A,Option A,Correct\nQ,1,2,A", "mean the same"),
        ("a.xlsx", "text", "not a workbook"),
        ("a.docx", "text", "plain text"),
        ("a.xml", "\n<quiz>\n<question></quiz>", "line 3"),
        ("a.xml", "<html/>", "not Moodle XML"),
        ("a.xml", '<!DOCTYPE quiz [<!ENTITY a "b">]><quiz>&a;</quiz>', "DOCTYPE"),
        ("a.xml", "<quiz>" + "<a>" * 200, "limit"),
        ("a.txt", "Q {T}\n\n" * 5001, "5,000"),
        ("a.txt", "Q\nA. x\nB. y\nANSWER: A\n" * 5001, "5,000"),
        ("a.csv", "Question,Answer\n" + "Q,1\n" * 5001, "5,000"),
        ("a.xml", "<quiz>" + "<question/>" * 5001, "5,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_is_unusable_as_a_whole_is_refused(name, text, message):
    with pytest.raises(Refusal, match=message):
        read(text, name)


def test_the_most_questions_are_taken():
    assert len(read("Q {T}\n\n" * 5000).questions) == 5000


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.sampled_from(sorted(SAMPLES.iterdir())), st.data())
def test_a_damaged_file_is_refused_or_gives_askable_questions(path, data):
    text = path.read_text("utf-8")
    for _ in range(3):
        at = data.draw(st.integers(0, len(text)))
        text = (
            text[:at]
            + data.draw(st.text('{}=~#:%\\"<>/,\n.A1', max_size=3))
            + text[at + data.draw(st.integers(0, 9)) :]
        )
    with suppress(Refusal):
        bank = read(text, path.name)
        assert all(each.text and each.right_answer and len(each.options) != 1 for each in bank.questions)
        assert all(1 <= each.line <= text.count("\n") + 1 for each in bank.problems + bank.notes)
