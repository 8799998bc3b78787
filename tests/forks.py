"""Load the product once, and fork for each command, which spares the tests minutes of imports.

A command still has a process and connections of its own. Each line of input is a request, and gets
a line with the exit status, the output and the messages.
"""

import gc
import json
import os
import runpy
import sys
from importlib import import_module
from tempfile import TemporaryFile

import django
from django.db.migrations.loader import MigrationLoader

COMMAND = "multitext"


def load():
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "multitext.site.settings")
    django.setup()
    MigrationLoader(None)
    for name in ("arguments", "printing"):
        import_module(f"multitext.site.cli.{name}")
    gc.freeze()


def become(arguments, streams):
    for number, stream in enumerate(streams):
        os.dup2(stream.fileno(), number)
    sys.argv = arguments
    if arguments[0] == COMMAND:
        import_module("multitext.site.cli").main(prog_name=COMMAND)
    else:
        runpy.run_module(arguments[0], run_name="__main__")
    sys.exit()


def answer(arguments, given):
    with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
        os.pwrite(stdin.fileno(), given.encode(), 0)
        if not (child := os.fork()):
            become(arguments, (stdin, stdout, stderr))
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        for each in (stdout, stderr):
            each.seek(0)
        return status, stdout.read().decode(), stderr.read().decode()


if __name__ == "__main__":
    gc.disable()
    load()
    gc.enable()
    for request in sys.stdin:
        print(json.dumps(answer(*json.loads(request))), flush=True)  # noqa: T201
