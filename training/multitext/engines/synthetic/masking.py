"""Paraphrase by hiding words, for a masked language model to put others in their place."""

from collections.abc import Sequence
from itertools import groupby
from random import Random
from typing import Any, NamedTuple

import torch
import transformers

from multitext.corpus.augmenting.changes import TOKEN
from multitext.corpus.cleaning.common_words import SHARES
from multitext.engines.pretrained.hub import load_pretrained
from multitext.errors import RefusalError
from multitext.languages.wording import worded
from multitext.text.words import WORD, fold

CANDIDATES = 5
LEAST_PROBABILITY = 0.02
"""Below this the model is guessing, and the word stays."""
UNKNOWN_SHARE, FEW_UNKNOWN = 0.2, 5
MAX_TOKENS = 256
LOGITS_AT_ONCE = 50_000_000


class _Gapped(NamedTuple):
    pieces: list[str]
    """Words at the odd places, and what stands between them at the even ones."""
    gaps: list[int]
    ids: list[int]
    chance: Random


class MaskedModel:
    def __init__(self, name: str) -> None:
        loaded = load_pretrained(name, transformers.AutoModelForMaskedLM)
        self._network, self._tokenizer, self.source = loaded
        if self._tokenizer.mask_token is None:
            raise RefusalError(
                worded("{name} is no masked language model: it has no mask token.", name=name)
            )
        self._device = "cuda" if torch.cuda.is_available() else "cpu"
        self._network.to(self._device).eval()
        self._longest = min(MAX_TOKENS, self._tokenizer.model_max_length)
        self._read = self._unknown = 0

    def rewrite(self, lines: Sequence[str], language: str, rate: float, seed: str) -> list[str]:
        self._check_reads(lines, language)
        texts = [self._gapped(line, language, rate, seed) for line in lines]
        # Texts of one length need no padding, so no text's result depends on its neighbours.
        waiting = sorted((each for each in texts if each.gaps), key=lambda each: len(each.ids))
        for length, group in groupby(waiting, lambda each: len(each.ids)):
            alike, size = list(group), max(1, LOGITS_AT_ONCE // (length * len(self._tokenizer)))
            for start in range(0, len(alike), size):
                self._fill(alike[start : start + size])
        return ["".join(each.pieces) for each in texts]

    def _check_reads(self, lines: Sequence[str], language: str) -> None:
        """It would fill the gaps between unknown words with those of some other language."""
        ids = [each for line in lines for each in self._encode(line, add_special_tokens=False)]
        self._read += len(ids)
        self._unknown += ids.count(self._tokenizer.unk_token_id)
        if self._unknown > max(UNKNOWN_SHARE * self._read, FEW_UNKNOWN):
            raise RefusalError(
                worded(
                    "{share} of this text is unknown to {source}. Choose a model that knows "
                    "{language}.",
                    share=format(self._unknown / self._read, ".0%"),
                    source=self.source,
                    language=language,
                )
            )

    def _gapped(self, line: str, language: str, rate: float, seed: str) -> _Gapped:
        """Names, numbers and the commonest words stay, as the translation depends on them."""
        pieces, common = TOKEN.split(line), SHARES.get(language, ())
        words = range(1, len(pieces), 2)
        free = [at for at in words if _is_plain(pieces[at]) and fold(pieces[at]) not in common]
        chance = Random(f"{seed} {line}")  # noqa: S311
        count = min(len(free), max(1, round(rate * len(words))))
        gaps, mask = sorted(chance.sample(free, count)), self._tokenizer.mask_token
        ids = self._encode("".join(mask if at in gaps else p for at, p in enumerate(pieces)))
        fits = len(ids) <= self._longest and ids.count(self._tokenizer.mask_token_id) == count
        return _Gapped(pieces, gaps if fits else [], ids, chance)

    @torch.inference_mode()
    def _fill(self, texts: Sequence[_Gapped]) -> None:
        ids = torch.tensor([each.ids for each in texts], device=self._device)
        logits = self._network(input_ids=ids).logits[ids == self._tokenizer.mask_token_id]
        best = logits.softmax(-1).topk(CANDIDATES)
        gaps = ((text, at) for text in texts for at in text.gaps)
        for (text, at), odds, tokens in zip(gaps, *(e.tolist() for e in best), strict=True):
            old, words = text.pieces[at], (self._word(each) for each in tokens)
            offered = {
                word: probability
                for word, probability in zip(words, odds, strict=True)
                if probability >= LEAST_PROBABILITY and _is_plain(word) and fold(word) != fold(old)
            }
            if offered:
                [word] = text.chance.choices(list(offered), list(offered.values()))
                text.pieces[at] = word

    def _word(self, token: int) -> str:
        """Empty for a piece that cannot stand alone: it would not be cut from a text like this."""
        word: str = self._tokenizer.decode([token], skip_special_tokens=True).strip()
        return word if self._encode(f" {word}", add_special_tokens=False) == [token] else ""

    def _encode(self, text: str, **options: Any) -> list[int]:
        return list(self._tokenizer.encode(text, verbose=False, **options))


def _is_plain(word: str) -> bool:
    has_capital_or_digit = word != word.lower() or any(map(str.isnumeric, word))
    return bool(WORD.fullmatch(word)) and not has_capital_or_digit
