"""A teacher, a channel and a small bank with known answers, for the tests of quizzes, homework and labs."""

import asyncio
import csv
import io
import random
import re
from dataclasses import dataclass

from discord_standin import Standin
from running import labels
from standin_model import MANAGE_GUILD, Channel, Upload, User

BANK = b"""question,A,B,C,correct,explanation
First? @everyone **x**,yes,no,maybe,B,Because of zebras.
Second?,up,down,sideways,A,Because of lions.
Chance of HH?,,,,0.25,Half of a half.
"""


def by_user(exported):
    return {int(row["user_id"]): row for row in csv.DictReader(io.StringIO(exported.decode("utf-8-sig")))}


@dataclass
class Room:
    discord: Standin
    channel: Channel
    teacher: User

    @classmethod
    async def create(cls, discord, *, bank=BANK, shard=0, channel=None):
        """In a server of its own."""
        channel = channel or discord.add_guild(shard=shard)
        room = cls(discord, channel, discord.user("teacher", permissions=MANAGE_GUILD, channel=channel))
        if bank:
            preview = await room.host("bank import", file=Upload("week1.csv", bank))
            assert "Saved" in (await room.press(room.teacher, preview, "Save")).text
        return room

    def student(self, name="student", **details):
        return self.discord.user(name, channel=self.channel, **details)

    def students(self, count):
        return [self.student(f"student{number}") for number in range(count)]

    @property
    def post(self):
        """The latest public message."""
        return self.discord.public_messages(self.channel)[-1]

    async def run(self, user, command, **options):
        return (await self.discord.slash(user, command, **options)).reply

    async def host(self, command, **options):
        return await self.run(self.teacher, command, **options)

    async def press(self, user, message, label):
        """The reply, waited for even after a silent defer."""
        return await self._reply(await self.discord.click(user, message, label))

    async def type(self, user, message, label, text):
        form = await self.discord.click(user, message, label)
        return await self._reply(await self.discord.submit(form, {"typed": text}))

    async def answer_anyhow(self, user, message):
        if "A" in labels(message):
            return await self.press(user, message, "A")
        return await self.type(user, message, "Answer", "1/2")

    async def choose(self, student, message, text):
        """By its text, since a paper has its own order."""
        return await self.press(student, message, re.search(rf"\*\*([A-C])\.\*\* {text}", message.text)[1])

    async def forget(self, user):
        return await self.press(
            user, await self.press(user, await self.run(user, "mydata"), "Delete…"), "Delete it all"
        )

    async def latest(self):
        """The value that picks the latest quiz or homework."""
        return (await self.discord.autocomplete(self.teacher, "quiz export", "quiz", "")).choices[0]["value"]

    async def finish_lab(self, kind, student, mine):
        if kind in ("bag", "fake"):
            typed = "20%" if kind == "bag" else "".join(random.Random(student.name).choices("HT", k=50))
            await self.type(student, mine, labels(mine)[0], typed)
        elif kind == "peek" and labels(mine):
            await self.press(student, mine, labels(mine)[-1])

    async def all_press(self, users, label):
        post = self.post
        return await asyncio.gather(*(self.press(user, post, label) for user in users))

    async def grades(self, **options):
        """Exported rows, by user id."""
        (file,) = (await self.host("quiz export", **options)).files
        return by_user(file.data)

    async def _reply(self, interaction):
        await self.discord.until(lambda: interaction.replies, 30)
        return interaction.reply
