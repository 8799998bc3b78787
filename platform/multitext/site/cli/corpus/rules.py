import click

from multitext.corpus.transliteration.rules import included, included_text


@click.command()
@click.argument("name", required=False)
def rules(name: str | None) -> None:
    """Print a transliteration table, to copy and change. Without NAME, list the tables."""
    click.echo(included_text(name).rstrip("\n") if name else "\n".join(included()))
