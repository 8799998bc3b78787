"""What a tool is: words for people, a form for its options, and what its job does."""

from collections.abc import Callable
from dataclasses import dataclass

from django_stubs_ext import StrOrPromise

from multitext.jobs.models import Lane
from multitext.preparation.options import Options


@dataclass(frozen=True)
class Tool:
    name: str
    title: StrOrPromise
    summary: StrOrPromise
    form: type[Options]
    run: Callable[..., None]
    """Takes a `Bench` and the options. It imports what needs numpy, which the server must not."""
    lane: str = Lane.SHORT
