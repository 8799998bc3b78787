from pathlib import Path

import click

from multitext.languages.wording import counted
from multitext.organizations.permissions import OPERATOR
from multitext.site.cli.arguments import dataset_argument, enter_path, project_argument
from multitext.site.cli.printing import print_records, say
from multitext.web.interface.actions import load_interface
from multitext.web.interface.contribution import Contribution
from multitext.workflows.queries import project_named

interface = click.Group("interface")


@interface.command()
@dataset_argument
@click.option("--target", required=True, metavar="LANG", help="The language to translate into.")
@click.option(
    "--plurals-like", default="", metavar="LANG", help="A language with the same plural rules."
)
def load(path: str, target: str, plurals_like: str) -> None:
    """Load the interface's strings as a dataset."""
    dataset = load_interface(OPERATOR, enter_path(path), target, plurals_like)
    say(f"Loaded {counted(dataset.segment_count, 'segment')} as {path}.")


@interface.command()
@project_argument
@click.option("--output", required=True, type=click.Path(dir_okay=False, path_type=Path))
def export(path: str, output: Path) -> None:
    """Write a .po file, and list the translations that would break a page."""
    made = Contribution(project_named(enter_path(path)))
    output.write_bytes(made.content())
    say(f"Wrote {output}, with {made.translated:,} of {made.strings:,} strings from the project.")
    if made.unused:
        say(f"This version has no string for segments {', '.join(map(str, made.unused))}.")
    if made.left_out:
        say("These are left out, because they would break a page:")
        print_records([vars(each) for each in made.left_out])
