"""The manual names only pages, headings, commands and options that exist, and leaves none out."""

import re
from collections.abc import Iterator
from pathlib import Path

import click
import pytest
from django.core.management import get_commands

from multitext.engines import recipes
from multitext.site.cli import SUBCOMMANDS, main

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
PAGES = sorted((ROOT / "docs").glob("*.md"))
BLOCK = re.compile(r"^ *```.*?\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
OPTION = re.compile(r"(?<![\w-])--[a-z][\w-]*")
CONTEXT = click.Context(main)

each_page = pytest.mark.parametrize("page", [README, *PAGES], ids=lambda page: page.name)


def prose(page: Path) -> str:
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def links(page: Path) -> list[str]:
    return re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(page))


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def calls(page: Path) -> Iterator[str]:
    """What follows `multitext` in a block or in a sentence, where the word may be left out."""
    for block in BLOCK.findall(page.read_text(encoding="utf-8")):
        commands = re.sub(r"\\\n| # .*", " ", block)
        yield from re.findall(r"(?:^|\s)multitext ([a-z][^\n&|]*)", commands)
    for span in re.findall(r"`([^`]+)`", prose(page)):
        first, *others = span.split() or [""]
        if others and first in {"multitext", *SUBCOMMANDS}:
            yield " ".join(others) if first == "multitext" else span


def unknown_words(call: str) -> set[str]:
    name, *words = call.split()
    if name not in SUBCOMMANDS:
        return {name} - {"--help", *get_commands()}
    command = main.get_command(CONTEXT, name)
    if isinstance(command, click.Group) and words:
        if words[0] in {"...", "…"}:
            return set()
        command = command.get_command(CONTEXT, words[0])
        if command is None:
            return {words[0]}
    options = {
        option for each in command.get_params(CONTEXT) for option in each.opts + each.secondary_opts
    }
    return set(OPTION.findall(call)) - options


@each_page
def test_each_link_leads_to_a_file_and_a_heading(page):
    for link in links(page):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@each_page
def test_each_command_and_its_options_exist(page):
    assert {call: words for call in calls(page) if (words := unknown_words(call))} == {}


def test_a_mistaken_command_or_option_is_noticed():
    assert unknown_words("corpus split clean --seed 1 --shuffle") == {"--shuffle"}
    assert unknown_words("corpus shuffle") == unknown_words("shuffle") == {"shuffle"}


def test_the_readme_links_to_every_page():
    assert {f"docs/{page.name}" for page in PAGES} - set(links(README)) == set()


def test_the_table_of_commands_leads_to_a_page_for_each():
    cells = re.findall(r"^\| (`.+`) \| \[", prose(ROOT / "docs/api.md"), re.MULTILINE)
    assert sorted(re.findall(r"`(.+?)`", " ".join(cells))) == sorted(SUBCOMMANDS)


@each_page
def test_each_recipe_exists(page):
    named = re.findall(r"--recipe ([a-z0-9][\w.-]*)", page.read_text(encoding="utf-8"))
    files = {name if name.endswith(".toml") else f"{name}.toml" for name in named} - {"own.toml"}
    assert files <= {path.name for path in Path(recipes.__file__).parent.iterdir()}
