"""The `multitext` command. A subcommand's module is imported only when it runs."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from importlib import import_module
from typing import Any, NamedTuple

import click
import django
from django.core.exceptions import NON_FIELD_ERRORS, ImproperlyConfigured, ValidationError
from django.core.management import execute_from_command_line, get_commands
from django.db import DatabaseError

from multitext.errors import RefusalError
from multitext.organizations.scopes import all_organizations
from multitext.site.collector import tune_for_a_command

NEED_TABLES = ("changepassword", "createsuperuser", "dumpdata", "shell")


class Subcommand(NamedTuple):
    summary: str
    imports_models: bool = True


SUBCOMMANDS = {
    "serve": Subcommand("Run the site.", imports_models=False),
    "worker": Subcommand("Run a Celery worker, when REDIS_URL is set."),
    "beat": Subcommand("Run Celery's clock, when REDIS_URL is set."),
    "backup": Subcommand("Write the whole site to a file, also while it serves."),
    "restore": Subcommand("Load a backup into an empty site, on either database."),
    "doctor": Subcommand("Check that work, pay, jobs and files add up."),
    "org": Subcommand("Create, change and list organizations."),
    "member": Subcommand("Add members and say what they do."),
    "user": Subcommand("Passwords and site operators."),
    "token": Subcommand("Create and revoke API tokens."),
    "dataset": Subcommand("Import and export corpora."),
    "project": Subcommand("Start translation projects and export their results."),
    "corpus": Subcommand(
        "Check, align, clean, split, describe and augment files.", imports_models=False
    ),
    "model": Subcommand("Train, run and score models on files.", imports_models=False),
    "tool": Subcommand("Run a corpus tool, or a model, on a dataset."),
    "spotcheck": Subcommand("List the finished segments that fit worst."),
    "experiment": Subcommand("Train models on an organization's data."),
    "draft": Subcommand("Offer a model's drafts in a project, and retrain it."),
    "endpoint": Subcommand("Add outside LLMs, and offer them to organizations."),
    "glossary": Subcommand("Import dictionaries and export terms."),
    "lexicon": Subcommand("Learn word translations and completions."),
    "segment": Subcommand("Find, reopen, fix and undo a project's segments."),
    "work": Subcommand("Bring work in from files, and hand it out as spreadsheets."),
    "report": Subcommand("Status, edits and work."),
    "rate": Subcommand("Set and list rates of pay."),
    "payroll": Subcommand("What each member has earned in a month."),
    "interface": Subcommand("Translate multitext's own pages with multitext."),
    "release": Subcommand("Make and download releases."),
}


class Multitext(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, each.summary) for name, each in SUBCOMMANDS.items()])

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in SUBCOMMANDS:
            django.setup()
            return _django_command(cmd_name) if cmd_name in get_commands() else None
        tune_for_a_command()
        if SUBCOMMANDS[cmd_name].imports_models:
            django.setup()
        command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        command.help = command.help or SUBCOMMANDS[cmd_name].summary
        return command

    def invoke(self, ctx: click.Context) -> Any:
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "multitext.site.settings")
        with _plain_refusals():
            return super().invoke(ctx)


def _django_command(name: str) -> click.Command:
    @click.command(name, context_settings={"ignore_unknown_options": True}, add_help_option=False)
    @click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
    def run(arguments: tuple[str, ...]) -> None:
        from multitext.site.data.database import (  # only once Django is set up
            backing_up_first,
            migrate,
        )

        if name in NEED_TABLES:
            migrate()
        with backing_up_first() if name == "migrate" else nullcontext(), all_organizations():
            execute_from_command_line(["multitext", name, *arguments])

    return run


@contextmanager
def _plain_refusals() -> Iterator[None]:
    """Tell what the user can mend in a sentence, without a traceback."""
    try:
        yield
    except (RefusalError, ImproperlyConfigured) as error:
        raise click.ClickException(str(error)) from error
    except ValidationError as error:
        faults = ValidationError(error.update_error_dict({})).message_dict
        lines = (
            message if field == NON_FIELD_ERRORS else f"{field}: {message}"
            for field, messages in faults.items()
            for message in messages
        )
        raise click.ClickException("\n".join(lines)) from error
    except UnicodeEncodeError as error:
        raise click.ClickException(f"{error.object!a} is not UTF-8 text.") from error
    except DatabaseError as error:
        raise click.ClickException(f"The database cannot be used: {error}") from error
    except BrokenPipeError:
        raise
    except OSError as error:
        raise click.ClickException(str(error)) from error


@click.group(cls=Multitext, epilog="Django's management commands work too, such as `check`.")
@click.version_option(package_name="multitext")
def main() -> None:
    """Build parallel corpora together.

    MULTITEXT_HOME names the data folder. DATABASE_URL and REDIS_URL switch to PostgreSQL and Redis.
    """
