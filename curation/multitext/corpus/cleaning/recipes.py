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
from multitext.languages.wording import either, worded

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
    def from_toml(cls, text: str) -> "Recipe":
        try:
            data = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            raise RefusalError(worded("The recipe is not TOML: {error}.", error=error)) from error
        steps = data.pop("steps", None)
        if data or not isinstance(steps, list) or not all(isinstance(s, dict) for s in steps):
            raise RefusalError(
                worded("The recipe must hold a [[steps]] table for each step, and no more.")
            )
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
        raise RefusalError(
            worded(
                "{name} is not a step. Choose from {names}.",
                name=repr(name),
                names=", ".join(STEPS),
            )
        )
    kinds = {field.name: field.type for field in fields(STEPS[name])}
    for key, value in options.items():
        if key not in kinds:
            raise RefusalError(
                worded(
                    "The step {name} has no {key}. It has {names}.",
                    name=name,
                    key=repr(key),
                    names=", ".join(kinds),
                )
            )
        options[key] = _typed(value, kinds[key])
        if options[key] is None:
            raise RefusalError(
                worded(
                    "{name}.{key} must be {wanted}, not {value}.",
                    name=name,
                    key=key,
                    wanted=_wanted(kinds[key]),
                    value=repr(value),
                )
            )
    return STEPS[name](**options)


def _wanted(kind: object) -> str:
    words: dict[object, str] = {
        bool: worded("true or false"),
        int: worded("a whole number"),
        float: worded("a number"),
        Unit: either(Unit),
        tuple[str, ...]: worded("a list of languages"),
    }
    return words[kind]


def _typed(value: Any, kind: object) -> object:
    if kind is Unit:
        return Unit(value) if value in list(Unit) else None
    if kind == tuple[str, ...]:
        names = value.split(",") if isinstance(value, str) else value
        is_list = isinstance(names, list | tuple) and all(isinstance(n, str) for n in names)
        return tuple(names) if is_list else None
    return value if type(value) is kind or (kind is float and type(value) is int) else None
