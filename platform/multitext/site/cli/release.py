import shutil
from pathlib import Path
from typing import Any

import click

from multitext.languages.wording import counted
from multitext.organizations.permissions import OPERATOR
from multitext.releases.actions import create_release, draft_release
from multitext.releases.licences import LICENCES, OWN
from multitext.releases.planning import usual_choices
from multitext.releases.queries import release_named, releases_of
from multitext.releases.questions import QUESTIONS
from multitext.site.cli.arguments import enter_path, given, json_option, project_argument
from multitext.site.cli.printing import print_records, say
from multitext.workflows.queries import project_named

release = click.Group("release")

ZIP = click.Path(dir_okay=False, path_type=Path)


@release.command()
@project_argument
@click.argument("name")
@click.option("--licence", type=click.Choice(list(LICENCES)))
@click.option("--source-licence", type=click.Choice([*LICENCES, OWN]))
@click.option("--source", "sources", metavar="LANG", multiple=True, help="Repeatable.")
@click.option(
    "--answer",
    "answers",
    type=(click.Choice(list(QUESTIONS)), str),
    metavar="QUESTION TEXT",
    multiple=True,
    help="For the dataset card: see `release questions`. Repeatable.",
)
@click.option("--draft", type=ZIP, help="Only write the zip to this file, and keep no release.")
def create(path: str, name: str, draft: Path | None, **options: Any) -> None:
    """Make a release, which never changes. What is left out is as in the previous one."""
    project = project_named(enter_path(path))
    choices = given(
        {**options, "sources": options["sources"] or None, "answers": dict(options["answers"])}
    )
    if {"licence", "source_licence"} - {*usual_choices(project), *choices}:
        raise click.UsageError("A first release needs --licence and --source-licence.")
    if draft:
        with draft_release(OPERATOR, project, name, choices) as archive:
            shutil.copyfile(archive, draft)
        return
    made = create_release(OPERATOR, project, name, choices)
    say(f"Released {made.stem}: {made.finished:,} of {counted(made.segments, 'segment')} finished.")
    click.echo(made.sha256)


@release.command()
@project_argument
@json_option
def questions(path: str, as_json: bool) -> None:
    """The dataset card's questions, with the previous release's answers."""
    answers = usual_choices(project_named(enter_path(path)))["answers"]
    records = [
        {"question": key, "asks": str(text), "answer": answers.get(key, "")}
        for key, text in QUESTIONS.items()
    ]
    print_records(records, as_json=as_json)


@release.command("list")
@project_argument
@json_option
def list_releases(path: str, as_json: bool) -> None:
    """A project's releases, the newest first."""
    fields = ("name", "created_at", "licence", "finished", "segments", "sha256")
    found = releases_of(project_named(enter_path(path))).values(*fields)
    print_records(list(found), as_json=as_json)


@release.command()
@project_argument
@click.argument("name")
@click.option("--output", required=True, type=ZIP)
def download(path: str, name: str, output: Path) -> None:
    """Save a release's zip."""
    found = release_named(project_named(enter_path(path)), name)
    with found.file.open("rb") as stored, output.open("wb") as file:
        shutil.copyfileobj(stored, file)
