"""How each family of models is told the languages."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from multitext.engines.material import Direction
from multitext.engines.pretrained.pieces import Pieces
from multitext.errors import RefusalError
from multitext.languages.codes import cldr_key, expand_tag, script_of
from multitext.languages.names import name_of
from multitext.languages.wording import worded

CODES = {
    "m2m_100": re.compile(r"([a-z]{3}_[A-Z][a-z]{3})"),
    "mbart": re.compile(r"([a-z]{2})_[A-Z]{2}"),
    "marian": re.compile(r">>(\w+)<<"),
}
PROMPTED = ("t5", "mt5")


class Frame(msgspec.Struct, frozen=True):
    """The pieces around the text, in one direction."""

    before: list[int]
    after: list[int]
    start: list[int]
    """What the decoder is given before it writes."""


class Framer:
    def __init__(
        self, config: Any, tokenizer: Any, pieces: Pieces, names: Mapping[str, str]
    ) -> None:
        self._config, self._tokenizer, self._pieces, self._names = config, tokenizer, pieces, names
        pattern = CODES.get(config.model_type)
        self._vocabulary: dict[str, int] = tokenizer.get_vocab()
        matches = filter(None, map(pattern.fullmatch, self._vocabulary)) if pattern else ()
        self._codes: dict[str, int] = {each[1]: self._vocabulary[each[0]] for each in matches}
        self.added: list[str] = []
        """The languages that needed a new code. Their rows follow those of the pieces."""
        if not self._codes and config.model_type in ("m2m_100", "mbart"):
            raise RefusalError(
                worded("The model's tokenizer has neither NLLB's language codes nor mBART's.")
            )

    def frames(self, directions: Iterable[Direction]) -> dict[Direction, Frame]:
        directions = list(directions)
        has_choice = len({each.target for each in directions}) > 1
        return {each: self._frame(each, has_choice) for each in directions}

    def likeness(self, language: str) -> list[int]:
        """The codes of the languages in its script, or else of all."""
        script = script_of(language)
        written_alike = (
            n for code, n in self._codes.items() if script in (expand_tag(code) or code)
        )
        return sorted(written_alike) or sorted(self._codes.values())

    def _frame(self, direction: Direction, has_choice: bool) -> Frame:
        family, end = self._config.model_type, self._tokenizer.eos_token_id
        if family in PROMPTED:
            source, target = (self._names.get(each) or name_of(each) for each in direction)
            prompt = self._pieces.source(f"translate {source} to {target}:")
            return Frame(prompt, [end], [self._config.decoder_start_token_id])
        if family == "marian":
            tag = [self._code(direction.target)] if self._codes or has_choice else []
            return Frame(tag, [end], [self._config.decoder_start_token_id])
        source_code, target_code = map(self._code, direction)
        if family == "mbart" and not self._tokenizer.prefix_tokens:  # the first, of 25 languages
            return Frame([], [end, source_code], [target_code])
        return Frame([source_code], [end], [end, target_code])

    def _code(self, language: str) -> int:
        if name := self._names.get(language):
            if self._vocabulary.get(name) not in self._codes.values():
                raise RefusalError(
                    worded(
                        "The model has no language code {name}, given for {language}.",
                        name=name,
                        language=language,
                    )
                )
            return self._vocabulary[name]
        is_usual = expand_tag(language[:3]) == language
        for key in (language, *((language[:3], cldr_key(language[:3])) if is_usual else ())):
            if key in self._codes:
                return self._codes[key]
        if language not in self.added:
            self.added.append(language)
        return self._pieces.size + self.added.index(language)
