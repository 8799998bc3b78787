"""Run every command in the command tree. Times leave out the start-up, which all of them share."""

import shlex
import signal
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import click
from click.testing import CliRunner

from benchmarks.survey.timing import timed
from multitext.site.cli import main

EXAMPLES = Path(__file__).with_name("commands.txt")
PLAIN = {"ORG": "{org}", "ORG/PROJECT": "{org}/{project}", "ORG[/PROJECT]": "{org}"}
LASTING = ("serve", "worker", "beat")
ON_FILES, LONGEST = ("corpus", "model"), 6  # seconds; stopping these leaves the site as it was
PASSWORDS = "a new secret\n" * 2


class TooLongError(Exception):
    pass


@contextmanager
def _stopped_after(seconds):
    def stop(*signalled):
        raise TooLongError

    signal.signal(signal.SIGALRM, stop)
    signal.alarm(seconds)
    try:
        yield
    finally:
        signal.alarm(0)


def tree(command=main, path=()):
    if not isinstance(command, click.Group):
        yield " ".join(path), command
        return
    context = click.Context(command)
    for name in command.list_commands(context):
        yield from tree(command.get_command(context, name), (*path, name))


def survey(arguments):
    """`arguments` gives the values for the examples, as they are by then."""
    commands = dict(tree())
    examples = [line for line in EXAMPLES.read_text().splitlines() if line and line[0] != "#"]
    named = {line: next(n for n in commands if f"{line} ".startswith(f"{n} ")) for line in examples}
    found = dict.fromkeys(commands, "Has no example in commands.txt")
    found |= dict.fromkeys(LASTING, "Runs until it is stopped")
    for name in sorted(commands.keys() - {*named.values(), *LASTING}):
        context = click.Context(commands[name])
        needed = [each.make_metavar(context) for each in commands[name].params if each.required]
        if set(needed) <= set(PLAIN):
            named[" ".join([name, *map(PLAIN.get, needed)])] = name
    for line, name in named.items():
        words = shlex.split(line.format(**arguments()))
        with _stopped_after(LONGEST if words[0] in ON_FILES else 0):
            result, timing = timed(partial(CliRunner().invoke, main, words, input=PASSWORDS))
        last = result.output.strip().rpartition("\n")[2]
        if isinstance(result.exception, TooLongError):
            found[name] = f"Stopped after {LONGEST} s"
        elif result.exit_code:
            found[name] = f"Ends with “{last or repr(result.exception)}”"
        elif isinstance(found[name], str) or timing > found[name]:  # the slowest of its examples
            found[name] = timing
    return found
