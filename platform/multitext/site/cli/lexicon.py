import click

from multitext.errors import RefusalError
from multitext.lexicon.learning import learn_everything
from multitext.lexicon.material import targets
from multitext.site.cli.arguments import enter
from multitext.site.cli.printing import say

lexicon = click.Group("lexicon")


@lexicon.command()
@click.argument("org")
def learn(org: str) -> None:
    """Learn word translations and completions now. A running site does so by itself."""
    enter(org)
    if not targets():
        raise RefusalError(f"{org} has no target language to learn. Create a project first.")
    learn_everything(lambda progress, message: say(message))
