"""/coin, made from the registry, and the message menu that does the same for someone's post."""

from inspect import Parameter, Signature
from typing import Any

import discord
from discord import app_commands

from twosided.analyses.analysis import FILE_HELP, Analysis
from twosided.analyses.registry import analyses
from twosided.analyses.test.request import TestRequest
from twosided.ask.request import AskRequest
from twosided.core.errors import Ambiguous, Refusal
from twosided.core.options import Option
from twosided.core.request import Request
from twosided.parsing.flips import EXAMPLES, read_flips
from twosided.service.config import MENU_NAME
from twosided.workers import jobs
from twosided_cogs import options
from twosided_cogs.services import Services, TwosidedCog, download
from twosided_cogs.suggestions import Suggested


def _parameter(name: str, annotation: object, default: object = None) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, annotation=annotation, default=default)


def _annotation(option: Option) -> object:
    return int if option.is_integer else app_commands.Transform[str, Suggested(option)] if option.suggestions else str


class Coin(TwosidedCog, name="Twosided coin"):
    group = app_commands.Group(
        name="coin", description="Coins, polls and other yes-or-no data, both ways", allowed_contexts=options.ANYWHERE
    )

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        for name, kind in analyses().items():
            self.group.add_command(self._command(name, kind))
        name = services.settings.rename.get("menu", MENU_NAME)
        self.menu = app_commands.ContextMenu(
            name=name, callback=self.analyse, allowed_contexts=options.ANYWHERE, allowed_installs=options.SERVER_INSTALL
        )

    async def cog_load(self) -> None:
        self.services.bot.tree.add_command(self.menu)

    async def cog_unload(self) -> None:
        self.services.bot.tree.remove_command(self.menu.name, type=self.menu.type)

    def _command(self, name: str, kind: type[Analysis]) -> app_commands.Command[Any, ..., None]:
        async def run(
            interaction: discord.Interaction, private: bool, file: discord.Attachment | None = None, **typed: object
        ) -> None:
            async def request() -> Request:
                return await self._in_file(kind, typed, file, interaction) if file else kind.from_command(typed)

            await self.answer(interaction, request, private=private)

        parameters = [Parameter("interaction", Parameter.POSITIONAL_OR_KEYWORD, annotation=discord.Interaction)]
        helps, choices = {"private": options.PRIVATE}, {}
        for each, option, is_required in kind.parameters():
            parameters.append(_parameter(each, _annotation(option), Parameter.empty if is_required else None))
            helps[each] = option.help
            if option.choices:
                choices[each] = [
                    app_commands.Choice(name=label, value=value) for value, label in option.choices.items()
                ]
            if each in kind.filled_from_file()[-1:]:
                parameters.append(_parameter("file", discord.Attachment))
                helps["file"] = FILE_HELP
        parameters += [_parameter(each, str) for each in kind.file_options()]
        helps |= kind.file_options()
        run.__signature__ = Signature([*parameters, _parameter("private", bool, False)])  # type: ignore[attr-defined]
        described = app_commands.choices(**choices)(app_commands.describe(**helps)(run))
        return app_commands.Command(name=name, description=kind.summary, callback=described)

    async def analyse(self, interaction: discord.Interaction, post: discord.Message) -> None:
        await self.answer(interaction, lambda: self._request_in(interaction, post), private=False)

    async def _request_in(self, interaction: discord.Interaction, post: discord.Message) -> Request:
        source = post.message_snapshots[0] if post.message_snapshots else post  # a forward is empty itself
        files = [file for file in source.attachments if not (file.content_type or "").startswith(("image", "video"))]
        if len(files) > 1:
            raise Refusal("That message has several files. Use `/coin test` with the one that you mean.")
        if files:
            return await self._in_file(TestRequest, {}, files[0], interaction)
        if not source.content.strip():
            raise Refusal(f"That message has no flips in it. {EXAMPLES}")
        try:
            read_flips(source.content)
        except Ambiguous:
            pass
        except Refusal:  # flips inside a sentence are read as a question is
            return AskRequest(source.content)
        return TestRequest.read(data=source.content)

    async def _in_file(
        self, kind: type[Analysis], typed: dict[str, object], file: discord.Attachment, interaction: discord.Interaction
    ) -> Request:
        upload = await download(file)
        return await self.compute.run(jobs.request_in_file, kind, typed, upload, user=interaction.user.id, lane="bulk")
