"""Tools for plain files. Each module of this package defines the subcommand of its name."""

from importlib import import_module
from pkgutil import iter_modules

import click


class Corpus(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [each.name for each in iter_modules(__path__) if not each.name.startswith("_")]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command


corpus = Corpus("corpus")
