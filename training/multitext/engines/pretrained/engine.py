import shutil
import weakref
from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from statistics import fmean
from tempfile import mkdtemp
from typing import Any, Self

import ctranslate2
import msgspec
import torch
from transformers import AutoModelForSeq2SeqLM

from multitext.engines.interface import Engine, Report, Run
from multitext.engines.material import Direction, Material, Pair
from multitext.engines.neural.course import once
from multitext.engines.neural.hardware import join_team, refusing_without_memory
from multitext.engines.pretrained.adapting import FILE, Adaptation, adapt
from multitext.engines.pretrained.export import export
from multitext.engines.pretrained.hub import load_pretrained, load_tokenizer
from multitext.engines.pretrained.lines import Lines
from multitext.engines.pretrained.settings import PretrainedSettings
from multitext.engines.pretrained.tuning import tune
from multitext.errors import RefusalError
from multitext.languages.wording import worded

SERVED, TOKENIZER = "ctranslate2", "tokenizer"
ROWS_AT_ONCE = 128
# Each has a logit for every piece, and NLLB has 256,000.
TOKENS_SCORED_AT_ONCE = 512


class Pretrained(Engine[PretrainedSettings]):
    def __init__(self, settings: PretrainedSettings, folder: Path) -> None:
        self.settings, self.folder = settings, folder
        self.adaptation = _decode((folder / FILE).read_bytes())

    @classmethod
    def train(cls, settings: PretrainedSettings, material: Material, run: Run) -> Self:
        if material.mono and settings.learns:
            raise RefusalError(
                worded("Fine-tuning has no use for monolingual text. Back-translate it.")
            )
        with join_team() as team, refusing_without_memory():
            # A resumed run takes the commit that it began with, wherever the branch is now.
            begun = run.checkpoints / FILE
            name = _decode(begun.read_bytes()).source if begun.exists() else settings.model
            if team.leads:
                run.report(Report(worded("Loading {name}.", name=name), 0))
            model, tokenizer, _ = loaded = load_pretrained(name, AutoModelForSeq2SeqLM)
            plan = once(
                FILE, lambda: msgspec.json.encode(adapt(loaded, settings, material)), run, team
            )
            adaptation = _decode(plan)
            for message in adaptation.messages() if team.leads else ():
                run.report(Report(message, 0))
            if settings.learns:
                lines = Lines(tokenizer, adaptation, settings.max_length)
                model = tune(model, adaptation, lines, settings, material, run, team)
        folder = Path(mkdtemp(prefix="multitext-"))
        (folder / FILE).write_bytes(plan)
        engine = cls(settings, folder)
        weakref.finalize(engine, shutil.rmtree, folder)
        tokenizer.save_pretrained(folder / TOKENIZER)
        export(model, tokenizer, settings.serving, folder / SERVED)
        return engine

    def translate(
        self, lines: Sequence[str], direction: Direction, beam: int | None = None
    ) -> list[str]:
        search = partial(self._search, beam=beam or self.settings.beam)
        return self._lines.translate(search, lines, direction)

    def misfits(self, pairs: Sequence[Pair], direction: Direction) -> list[float]:
        """The mean loss of the target's pieces."""
        examples = [self._lines.example(pair, direction) for pair in pairs]
        results = self._served.score_batch(
            [_tokens(each.source) for each in examples],
            [_tokens(each.target[:-1]) for each in examples],  # it adds the end itself
            max_batch_size=TOKENS_SCORED_AT_ONCE,
            batch_type="tokens",
            max_input_length=0,
        )
        forced = len(self._lines.routes[direction].frame.start) - 1
        return [-fmean(each.log_probs[forced:]) for each in results]

    def save(self, folder: Path) -> None:
        shutil.copytree(self.folder, folder, dirs_exist_ok=True)

    @classmethod
    def load(cls, settings: PretrainedSettings, folder: Path) -> Self:
        return cls(settings, folder)

    @cached_property
    def _tokenizer(self) -> Any:
        return load_tokenizer(self.folder / TOKENIZER)

    @cached_property
    def _lines(self) -> Lines:
        return Lines(self._tokenizer, self.adaptation, self.settings.max_length)

    @cached_property
    def _served(self) -> ctranslate2.Translator:
        threads = torch.get_num_threads()  # the two libraries share a pool
        return ctranslate2.Translator(str(self.folder / SERVED), intra_threads=threads)

    def _search(
        self, sources: list[list[int]], start: list[int], limits: list[int], beam: int
    ) -> list[list[int]]:
        found = []
        for limit, group in groupby(zip(limits, sources, strict=True), itemgetter(0)):
            found += self._search_up_to([source for _, source in group], start, limit, beam)
        return found

    def _search_up_to(
        self, sources: list[list[int]], start: list[int], limit: int, beam: int
    ) -> list[list[int]]:
        results = self._served.translate_batch(
            [_tokens(each) for each in sources],
            [_tokens(start)] * len(sources),
            max_batch_size=max(1, ROWS_AT_ONCE // beam),
            beam_size=beam,
            length_penalty=self.settings.length_penalty,
            suppress_sequences=[_tokens([self._tokenizer.pad_token_id])],
            max_input_length=0,
            min_decoding_length=len(start),
            max_decoding_length=limit + len(start) - 1,
        )
        return [[int(token) for token in each.hypotheses[0][len(start) - 1 :]] for each in results]


def _decode(data: bytes) -> Adaptation:
    return msgspec.json.decode(data, type=Adaptation)


def _tokens(numbers: Iterable[int]) -> list[str]:
    return [str(number) for number in numbers]
