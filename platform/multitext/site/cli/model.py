from multitext.engines.commands import model
from multitext.site.cli.synthetic import COMMANDS

__all__ = ["model"]

for command in COMMANDS:
    model.add_command(command)
