"""A recipe is the steps of a cleaning, in order. Its file is TOML, with a table for each step."""

import json
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any

from multitext.corpus.cleaning import filters, fixes
from multitext.corpus.cleaning.duplicates import Duplicate
from multitext.corpus.cleaning.language import Language
from multitext.corpus.cleaning.steps import Filter, Fix, Step
from multitext.corpus.counting import Unit
from multitext.errors import RefusalError

USUAL: list[type[Fix] | type[Filter]] = [
    fixes.Nfc,
    fixes.Spaces,
    fixes.Punctuation,
    filters.Empty,
    Duplicate,
    filters.Copy,
    filters.Script,
    filters.Length,
    filters.Ratio,
    Language,
]
STEPS = {step.name: step for step in (*USUAL, fixes.ForeignLetters)}

WANTED: dict[object, str] = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    Unit: " or ".join(Unit),
    tuple[str, ...]: "a list of languages",
}


@dataclass(frozen=True)
class Recipe:
    steps: Sequence[Step] = tuple(step() for step in USUAL)

    @classmethod
    def from_data(cls, steps: Iterable[Mapping[str, Any]]) -> "Recipe":
        """Each step is its `name` and its options, as `as_data` gives them or JSON holds them."""
        return cls([_step(**each) for each in steps])

    def as_data(self) -> list[dict[str, Any]]:
        return [{"name": step.name, **asdict(step)} for step in self.steps]

    @classmethod
    def from_toml(cls, text: str, name: str = "The recipe") -> "Recipe":
        try:
            data = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            raise RefusalError(f"{name} is not TOML: {error}.") from error
        steps = data.pop("steps", None)
        if data or not isinstance(steps, list) or not all(isinstance(s, dict) for s in steps):
            raise RefusalError(f"{name} must hold a [[steps]] table for each step, and no more.")
        return cls.from_data(steps)

    def as_toml(self) -> str:
        """Every option is written, so that the file means the same when a default changes."""
        tables = (
            "".join(f"{key} = {_toml(value)}\n" for key, value in step.items())
            for step in self.as_data()
        )
        return "\n".join(f"[[steps]]\n{table}" for table in tables) or "steps = []\n"


def _toml(value: object) -> str:
    return repr(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)


def _step(name: object = "", **options: Any) -> Step:
    if not isinstance(name, str) or name not in STEPS:
        raise RefusalError(f"{name!r} is not a step. Choose from {', '.join(STEPS)}.")
    kinds = {field.name: field.type for field in fields(STEPS[name])}
    for key, value in options.items():
        if key not in kinds:
            raise RefusalError(f"The step {name} has no {key!r}. It has {', '.join(kinds)}.")
        options[key] = _typed(value, kinds[key])
        if options[key] is None:
            raise RefusalError(f"{name}.{key} must be {WANTED[kinds[key]]}, not {value!r}.")
    return STEPS[name](**options)


def _typed(value: Any, kind: object) -> object:
    if kind is Unit:
        return Unit(value) if value in list(Unit) else None
    if kind == tuple[str, ...]:
        names = value.split(",") if isinstance(value, str) else value
        is_list = isinstance(names, list | tuple) and all(isinstance(n, str) for n in names)
        return tuple(names) if is_list else None
    return value if type(value) is kind or (kind is float and type(value) is int) else None
