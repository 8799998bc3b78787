"""Run the examples in commands.txt. Times leave out the start-up, which all commands share."""

import os
import shlex
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import click
from click.testing import CliRunner
from django.db import connection

from benchmarks.survey import processes
from benchmarks.survey.findings import Finding
from benchmarks.timing import timed_with_queries
from multitext.jobs import runner
from multitext.site.cli import main
from tests.llm_server import KEY, MODEL, LLMServer

TYPED = {"user password": "a new secret\n" * 2, "endpoint add": KEY, "endpoint key": KEY}
LONG = 5  # seconds


class Example(NamedTuple):
    command: str
    line: str
    label: str


def tree(command=main, path=()):
    if not isinstance(command, click.Group):
        yield " ".join(path)
        return
    context = click.Context(command)
    for name in command.list_commands(context):
        yield from tree(command.get_command(context, name), (*path, name))


def read_examples():
    """Refuse unless there is one for each command."""
    commands, examples = set(tree()), []
    for row in Path(__file__).with_name("commands.txt").read_text("utf-8").splitlines():
        line, _, label = map(str.strip, row.partition("#"))
        if line:
            first, second, *_ = [*line.split(), ""]
            command = first if first in commands else f"{first} {second}"
            examples.append(Example(command, line, label))
    if odd := commands ^ {*processes.COMMANDS, *(each.command for each in examples)}:
        raise SystemExit(f"commands.txt and the command tree differ in: {', '.join(sorted(odd))}.")
    return examples


def survey(examples, arguments):
    """`arguments` gives the values for the examples, as they are by then."""
    with _local_llm() as url:
        for example in examples:
            yield _run(example, shlex.split(example.line.format(llm=url, **arguments())))


def _run(example, words):
    name = ", ".join(filter(None, [f"`{example.command}`", example.label]))
    connection.close()  # as a process of its own, it starts without PostgreSQL's cached plans
    connection.connect()
    result, timing = timed_with_queries(partial(_invoke, words, TYPED.get(example.command)))
    if result.exit_code:
        click.echo(f"{example.line}\n{result.output}{result.exception!r}", err=True)
        return Finding("Commands", name, remark=f"Exits with {result.exit_code}")
    if timing.seconds > LONG:
        click.echo(f"  {name} took {timing.seconds:.0f} s.", err=True)
    return Finding("Commands", name, timing)


def _invoke(words, typed):
    """Until its job's process has ended too, whose CPU time would else count for the next."""
    result = CliRunner().invoke(main, words, typed)
    for slot in runner.slots:
        with slot.busy:
            pass
    return result


@contextmanager
def _local_llm():
    """The tests' stand-in, which answers at once. A developer's own LLM is never asked."""
    with LLMServer() as server:
        url = server.url("openai")
        chosen = {"URL": url, "PROTOCOL": "openai", "MODEL": MODEL, "KEY": KEY}
        chosen |= {"PER_MINUTE": "60000", "ANSWERS": str(Path("answers.sqlite3").resolve())}
        variables = {f"MULTITEXT_LLM_{name}": value for name, value in chosen.items()}
        with mock.patch.dict(os.environ, variables, no_proxy="127.0.0.1"):
            yield url
