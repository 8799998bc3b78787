import sys
from typing import Any

import click

from multitext.engines.llm.destinations import MAX_KEY, PROTOCOLS
from multitext.languages.wording import counted
from multitext.organizations.permissions import OPERATOR
from multitext.outside import actions, queries
from multitext.outside.models import Endpoint
from multitext.site.cli.arguments import enter, enter_path, given, json_option
from multitext.site.cli.printing import print_records, say
from multitext.site.data.database import migrate

endpoint = click.Group("endpoint")
path_argument = click.argument("path", metavar="ORG/NAME")
no_key_option = click.option("--no-key", is_flag=True, help="For a server that wants none.")
rate_option = click.option("--per-minute", type=int, help="Requests, for the whole site.")
concurrency_option = click.option("--concurrency", type=int, help="Requests at once, in a job.")


def read_key() -> str:
    """Never an argument, which the shell's history and the list of processes would show."""
    if sys.stdin.isatty():
        key: str = click.prompt("Key", hide_input=True, err=True)
    else:
        key = sys.stdin.buffer.read(2 * MAX_KEY).decode("latin-1")
    if not key.strip():
        raise click.UsageError("Give the key on standard input, or say --no-key.")
    return key.strip()


def named(name: str) -> Endpoint:
    migrate()
    return queries.endpoint_named(name)


@endpoint.command()
@click.argument("name")
@click.option("--protocol", required=True, type=click.Choice(PROTOCOLS))
@click.option("--url", required=True, help="For openai, it usually ends in /v1.")
@click.option("--model", required=True, help="As the provider names it.")
@rate_option
@concurrency_option
@no_key_option
def add(no_key: bool, **fields: Any) -> None:
    """Add an LLM. Its key is asked for, or read from standard input."""
    migrate()
    added = actions.add_endpoint(OPERATOR, key="" if no_key else read_key(), **given(fields))
    say(f"Added {added}. To offer it: multitext endpoint offer ORG/{added} --budget N")


@endpoint.command()
@click.argument("name")
@no_key_option
def key(name: str, no_key: bool) -> None:
    """Replace an endpoint's key. It is asked for, or read from standard input."""
    actions.replace_key(OPERATOR, named(name), "" if no_key else read_key())
    say(f"Replaced the key of {name}.")


@endpoint.command()
@click.argument("name")
@rate_option
@concurrency_option
def limit(name: str, **limits: int | None) -> None:
    """Change how fast requests go to an endpoint."""
    found = named(name)
    actions.set_limits(OPERATOR, found, **limits)
    rate = counted(found.per_minute, "request")
    say(f"{name} takes {rate} a minute, {found.concurrency} at once.")


@endpoint.command()
@click.argument("name")
def remove(name: str) -> None:
    """Delete an endpoint and its key, and withdraw it from every organization."""
    actions.remove_endpoint(OPERATOR, named(name))
    say(f"Removed {name}.")


@endpoint.command("list")
@click.argument("org", required=False)
@json_option
def list_(org: str | None, as_json: bool) -> None:
    """List the site's endpoints, or those offered to an organization."""
    if org:
        enter(org)
        rows = queries.grants().values_list("endpoint__name", "is_on", "requests", "budget")
        records = [dict(zip(("name", "is_on", "requests", "budget"), e, strict=True)) for e in rows]
    else:
        migrate()
        shown = ("name", "protocol", "url", "model", "per_minute", "concurrency")
        records = list(Endpoint.objects.order_by("name").values(*shown))
    print_records(records, as_json=as_json)


@endpoint.command()
@path_argument
@click.option("--budget", required=True, type=int, help="The requests that it may make, in all.")
def offer(path: str, budget: int) -> None:
    """Offer an endpoint to an organization, or change its budget."""
    grant = actions.offer(OPERATOR, queries.endpoint_named(enter_path(path)), budget)
    switch = "It is turned on." if grant.is_on else "It is off until an owner turns it on."
    say(f"{path} may make {counted(budget, 'request')}, and has made {grant.requests:,}. {switch}")


@endpoint.command()
@path_argument
def withdraw(path: str) -> None:
    """Take an endpoint away from an organization."""
    actions.withdraw(OPERATOR, queries.grant_named(enter_path(path)))
    say(f"Withdrew {path}.")


@endpoint.command()
@path_argument
@click.argument("state", type=click.Choice(["on", "off"]))
def turn(path: str, state: str) -> None:
    """On an owner's behalf, allow the organization's text to go there, or stop that."""
    actions.turn(OPERATOR, queries.grant_named(enter_path(path)), is_on=state == "on")
    say(f"{path} is turned {state}.")
