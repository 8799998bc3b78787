"""Only a job imports this."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from multitext.engines.model import Model
from multitext.experiments.loading import model_of
from multitext.experiments.queries import experiment_named
from multitext.preparation.bench import Bench


@contextmanager
def recorded_model(bench: Bench, slug: str) -> Iterator[Model]:
    """The run keeps its name, its recipe and the checksum of its manifest, which outlast it."""
    with model_of(experiment_named(slug)) as model:
        manifest = model.manifest
        bench.rely_on(f"model {slug} ({manifest.recipe.name})", [], msgspec.to_builtins(manifest))
        yield model
