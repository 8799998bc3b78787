"""The prompted system. It learns nothing: it keeps the pairs that its prompts draw on."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import msgspec

from multitext.engines.interface import Engine, Report, Run
from multitext.engines.llm.answers import Answer, Outcome
from multitext.engines.llm.asking import Asking
from multitext.engines.llm.clients import CLIENTS
from multitext.engines.llm.gateways import Gateway, open_gateway
from multitext.engines.llm.prompts import Prompt, Prompter
from multitext.engines.llm.settings import PromptSettings
from multitext.engines.material import Bitext, Direction, Material, Pair
from multitext.errors import RefusalError
from multitext.languages.wording import grouped, worded
from multitext.text.typed import MAX_LENGTH

FILE = "prompts.json"


class Basis(msgspec.Struct, frozen=True):
    """All that a model folder holds: neither an address nor a key."""

    model: str
    direction: Direction
    examples: list[Pair]
    terms: list[Pair]


@dataclass
class Prompted(Engine[PromptSettings]):
    settings: PromptSettings
    basis: Basis
    gateway: Gateway

    @classmethod
    def train(cls, settings: PromptSettings, material: Material, run: Run) -> Self:
        gateway = open_gateway(settings)
        real = [each for each in material.train if not each.is_back_translated]
        examples = _pairs(real) if settings.examples else []
        terms = _pairs(material.dictionaries) if settings.terms else []
        basis = Basis(gateway.destination.model, material.directions[0], examples, terms)
        message = worded(
            "Pairs for the prompts of {model}: {examples}. Terms: {terms}.",
            model=basis.model,
            examples=grouped(len(examples)),
            terms=grouped(len(terms)),
        )
        run.report(Report(message, 0.5))
        return cls(settings, basis, gateway)

    @cached_property
    def prompter(self) -> Prompter:
        return Prompter(self.settings, self.basis.direction, self.basis.examples, self.basis.terms)

    def translate(
        self, lines: Sequence[str], direction: Direction, beam: int | None = None
    ) -> list[str]:
        """There is no beam. A line without a whole translation is left empty."""
        if any(len(line) > MAX_LENGTH for line in lines):
            raise RefusalError(
                worded(
                    "An LLM is sent lines of up to {limit} characters.", limit=grouped(MAX_LENGTH)
                )
            )
        prompts = [self.prompter.prompt_for(line) for line in lines]
        checksums = [each.checksum(self.gateway.destination) for each in prompts]
        answers = self._answers(dict(zip(checksums, prompts, strict=True)))
        outcomes = Counter(each.outcome for each in answers.values())
        for outcome, note in _notes().items():
            if outcomes[outcome]:
                self.gateway.say(
                    worded(
                        "{note}: {count} of {total}.",
                        note=note,
                        count=grouped(outcomes[outcome]),
                        total=grouped(len(answers)),
                    )
                )
        return [answers[each].text for each in checksums]

    def _answers(self, prompts: Mapping[str, Prompt]) -> dict[str, Answer]:
        settings, gateway, destination = self.settings, self.gateway, self.gateway.destination
        stored = self._checked(gateway.answers(prompts.keys()), prompts)
        known = {name: each for name, each in stored.items() if each.text or not settings.ask_again}
        new = {name: each for name, each in prompts.items() if name not in known}
        gateway.require(len(new))
        gateway.say(
            worded(
                "Sentences to ask for: {new}. Answered before: {known}.",
                new=grouped(len(new)),
                known=grouped(len(known)),
            )
        )
        if not new:
            return known
        with closing(CLIENTS[destination.protocol](destination, settings.max_tokens)) as client:
            asking = Asking(client, gateway, new, settings.retries)
            try:
                asking.run()
            finally:
                gateway.say(
                    worded(
                        "Requests: {requests}. Answers: {answers}.",
                        requests=grouped(asking.requests),
                        answers=grouped(len(asking.answers)),
                    )
                )
        return known | self._checked(asking.answers, prompts)

    def _checked(
        self, answers: Mapping[str, Answer], prompts: Mapping[str, Prompt]
    ) -> dict[str, Answer]:
        """They are stored as they came, and checked at each use."""
        target = self.basis.direction.target
        return {name: each.checked(prompts[name].line, target) for name, each in answers.items()}

    def save(self, folder: Path) -> None:
        (folder / FILE).write_bytes(msgspec.json.encode(self.basis))

    @classmethod
    def load(cls, settings: PromptSettings, folder: Path) -> Self:
        basis = msgspec.json.decode((folder / FILE).read_bytes(), type=Basis)
        gateway = open_gateway(settings)
        if gateway.destination.model != basis.model:
            raise RefusalError(
                worded(
                    "This model was made for {model}, and the endpoint serves {served}. Make a "
                    "new one.",
                    model=basis.model,
                    served=gateway.destination.model,
                )
            )
        return cls(settings, basis, gateway)


def _pairs(bitexts: Iterable[Bitext]) -> list[Pair]:
    return list(dict.fromkeys(pair for each in bitexts for pair in each.pairs))


def _notes() -> dict[str, str]:
    return {
        Outcome.JOINED: worded("Answers of several lines, put on one"),
        Outcome.REFUSED: worded("Refused, and left empty"),
        Outcome.EMPTY: worded("Answered with nothing, and left empty"),
        Outcome.CUT_OFF: worded("Cut off at max_tokens, and left empty"),
        Outcome.MORE_LINES: worded("Answered with several lines for one, and left empty"),
        Outcome.OTHER_SCRIPT: worded("Not in the target's script, and left empty"),
    }
