"""Each slash command, control and autocomplete, on a small input and on the largest that is allowed."""

import io
import json
import random
import statistics
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import openpyxl

from harness import bot, fresh_counts, median_ms, order, p99_ms, row, table
from rooms import Room
from running import labels
from standin_model import Upload
from twosided.ask.reading import read_question
from twosided.core.errors import Refusal
from twosided.teaching.cards import catalogue as concepts
from twosided.teaching.lessons import catalogue as lessons

REPEATS = 5
POLL = {"null": "45%", "tail": "greater", "method": "z", "about": "supporters of voters"}
QUESTIONS = [json.loads(line)["text"] for line in (Path(__file__).parents[1] / "tests/data/ask/tuning.jsonl").open()]


def few():
    return fresh_counts(1, 20, 90)[0]


def many():
    return fresh_counts(1, 9 * 10**8, 10**9)[0]


def million():
    return Upload("flips.txt", order(10**6).encode())


def column():
    return Upload("flips.csv", "\n".join(f"{n},{flip}" for n, flip in enumerate(order(550_000), 1)).encode())


def survey():
    rows = (f"{n},{random.choice('ab')},{random.choice(('Yes', 'No'))}" for n in range(300_000))
    return Upload("survey.csv", "\n".join(["id,group,answer", *rows]).encode())


def hypotheses(count):
    return {"likelihoods": ";".join(f"{random.uniform(1, 99):.1f}%" for _ in range(count))}


def workbook():
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for number, flip in enumerate(order(100_000), 1):
        sheet.append([number, flip])
    book.save(saved := io.BytesIO())
    return Upload("flips.xlsx", saved.getvalue())


def near(limit):
    return limit - random.randrange(40)


def overlapping():
    return f"{'H' * 19}{order(1)}T{'H' * 19} within {near(1000)}"


COMMANDS = [
    ("coin test", "", lambda: {"data": few()}, lambda: {"data": many(), "prior": "grid:10001", "null": "1/6"}),
    ("coin test", "a text file", lambda: {"file": Upload("a.txt", order(50).encode())}, lambda: {"file": million()}),
    ("coin test", "a 5 MB CSV", None, lambda: {"file": column()}),
    ("coin test", "a workbook of 100,000 rows", None, lambda: {"file": workbook()}),
    ("coin test", "a z-test, in its own nouns", lambda: {"data": few(), **POLL}, lambda: {"data": many(), **POLL}),
    ("coin estimate", "", lambda: {"data": few()}, lambda: {"data": many(), "prior": "grid:10001"}),
    ("coin estimate", "a survey of 300,000 rows", None, lambda: {"file": survey(), "column": "answer"}),
    ("coin bayes", "", lambda: hypotheses(2), lambda: hypotheses(6)),
    ("coin plan", "a margin", lambda: {"margin": f"{near(90) / 10}%"}, lambda: {"margin": f"0.0{near(199)}%"}),
    (
        "coin plan",
        "another null",
        lambda: {"bias": f"{near(390) / 10}%", "null": "0.2"},
        lambda: {"bias": f"0.201{near(99)}", "null": "0.2"},
    ),
    (
        "coin predict",
        "a pattern",
        lambda: {"data": few(), "event": "HH"},
        lambda: {"data": many(), "event": overlapping(), "prior": "grid:10001"},
    ),
    (
        "coin predict",
        "a count",
        lambda: {"data": few(), "event": "at least 7 heads in 10"},
        lambda: {"data": many(), "event": "at least 500,000 heads in 1,000,000"},
    ),
    (
        "coin chance",
        "a run",
        lambda: {"event": f"run of 5 alike in {near(70)}"},
        lambda: {"event": f"run of {near(400)} alike in 1000"},
    ),
    ("coin update", "", lambda: {"data": order(20)}, lambda: {"file": million(), "prior": "grid:10001"}),
    ("coin flip", "", dict, lambda: {"flips": 10**6}),
    ("coin random", "", lambda: {"data": order(50)}, lambda: {"file": million()}),
    ("coin compare", "", lambda: {"first": few(), "second": few()}, lambda: {"first": many(), "second": many()}),
    (
        "coin plan",
        "",
        lambda: {"bias": f"0.{random.randint(600, 799)}"},
        lambda: {"bias": f"0.5010{near(99)}", "power": "99.9%"},
    ),
    (
        "ask",
        "a calculation",
        lambda: {"question": f"is {few()} heads fair?"},
        lambda: {"question": f"{order(5980)} fair?"},
    ),
]


async def commands():
    table("Median, command to reply", "Small", "Largest")
    async with bot(cache_mb=0) as discord:
        for command, detail, *sizes in COMMANDS:
            cells = []
            for options in sizes:
                sent = [
                    await discord.slash(discord.user(), command, **options()) for _ in range(REPEATS if options else 0)
                ]
                assert all(each.reply.files for each in sent), sent[0].reply.text
                cells.append(f"{median_ms(sent):,.0f} ms" if sent else "")
            row(f"`/{command}`" + f", {detail}" * bool(detail), *cells)
        cards = [await discord.slash(discord.user(), "ask", question=topic) for topic in concepts.titles()]
        row("`/ask`, the slowest concept card", f"{1000 * max(each.final_seconds for each in cards):.0f} ms", "")
        for topic in lessons.titles():
            row(
                f"`/lesson {topic}`, its slowest step",
                *[f"{await slowest_step(discord, topic, size):.0f} ms" for size in (few, many)],
            )


async def slowest_step(discord, topic, size):
    walks = []
    for _ in range(3):
        steps = [await discord.slash(user := discord.user(), "lesson", topic=topic, data=size())]
        message = steps[0].reply
        while "Try it" not in message.text:
            steps.append(
                await discord.click(user, message, "Next" if "Next" in labels(message) else labels(message)[0])
            )
        walks.append(1000 * max(step.final_seconds for step in steps))
    return statistics.median(walks)


async def controls():
    """Walks through everything else, timing whatever it touches."""
    times = defaultdict(list)

    async def note(name, sent, until=None):
        await sent
        await discord.until(until or (lambda: True))
        times[name].append(1000 * (sent.age if until else sent.final_seconds))
        return sent.replies[-1] if sent.replies else sent

    def run(command, label="", **options):
        return note(f"`/{command}`{label}", discord.slash(room.teacher, command, **options))

    def press(message, label, until=None):
        return note(label, discord.click(room.teacher, message, label), until)

    async with bot(cache_mb=0) as discord:
        for _ in range(REPEATS):
            room = await Room.create(discord)
            answer = await run("coin test", data=few())
            for label in ("Show the working", "Back to the answer", "Bet on the next two?"):
                await press(answer, label)
            await note("Explain", discord.click(room.teacher, answer, "Explain"))
            await note("Change the prior", discord.select(room.teacher, answer, "jeffreys"))
            form = await note("Opening a form", discord.click(room.teacher, answer, "Edit"))
            await note("Sending a form", discord.submit(form, {"data": few()}))
            await note(
                "Analyse flips",
                discord.context_menu(room.teacher, "Analyse flips", discord.post(room.teacher, order(30))),
            )
            rows = "".join(f"{order(60)}?,a,b,c,d,A\n" for _ in range(5000))
            preview = await run(
                "bank import", ", 5,000 questions", file=Upload("big.csv", f"question,A,B,C,D,correct\n{rows}".encode())
            )
            await press(await press(preview, "See every question"), "Next")
            await press(preview, "Save")
            await run("bank export", ", 5,000 questions as XLSX", name="big", format="xlsx")
            for command in ("bank preview", "bank practice"):
                await run(command, name="big")
            await run("quiz start", ", 50 questions", bank="big")
            await press(room.post, "A")
            for command in ("quiz revote", "quiz repost", "quiz close"):
                await run(command)
            await press(post := room.post, "My feedback")
            await press(post, "Host: Next question", lambda post=post, room=room: room.post is not post)
            for command in (
                "quiz next",
                "quiz stop",
                "quiz results",
                "quiz export",
                "bank list",
                "bank template",
                "help",
                "setup",
            ):
                await run(command)
            for label in ("My score", "Join or leave the leaderboard"):
                await press(room.post, label)
            await run("quiz void", question=1)
            await run("quiz assign", ", 50 questions", due="1d", questions=50)
            await press(room.post, "Start or continue")
            await run("quiz extend", student=room.teacher, due="2d")
            await run("lab start", kind="peek")
            await press(room.post, "Take a coin")
            await run("lab repost")
            await run("lab reveal")
            await press(room.post, "Find my mark")
            await press(card := await run("practice"), "My progress")
            await room.answer_anyhow(room.teacher, card)
            await press(card, "Next question")
            await press(await run("mydata"), "Download")
            await press(await run("bank remove", name="big"), "Delete it")
            await press(await run("quiz purge", before="2099-01-01"), "Delete them for good")
        table("Other commands and controls", "Median")
        for name, taken in sorted(times.items(), key=lambda item: -statistics.median(item[1])):
            row(name, f"{statistics.median(taken):,.0f} ms")

        offered = [
            (" ".join(filter(None, (command["name"], sub.get("name") if sub is not command else None))), option["name"])
            for command in discord.commands[None]
            for sub in [each for each in command.get("options", []) if each["type"] == 1] or [command]
            for option in sub.get("options", [])
            if option.get("autocomplete")
        ]
        sent = [await discord.autocomplete(room.teacher, *each, order(random.randrange(4))) for each in offered * 20]
        print(
            f"\nAutocomplete, over all {len(offered)} options: median {median_ms(sent):.1f} ms, p99 "
            f"{p99_ms(sent):.1f} ms."
        )


async def reading():
    def milliseconds(text):
        started = time.perf_counter()
        with suppress(Refusal):
            read_question(text)
        return 1000 * (time.perf_counter() - started)

    milliseconds("what is a prior?")
    words = " ".join(QUESTIONS).split()
    long_texts = [" ".join(random.choices(words, k=2000))[:6000] for _ in range(100)]
    long_texts += [(f"{word} " * 6000)[:6000] for word in random.sample(words, 100)]
    print(f"\nReading a question: median {statistics.median(map(milliseconds, QUESTIONS)):.2f} ms;", end=" ")
    print(f"worst of 200 texts of 6,000 characters, {max(map(milliseconds, long_texts)):.0f} ms.")
