"""What is asked for each sentence."""

import hashlib
from collections.abc import Sequence
from string import Template

import msgspec
from babel import Locale

from multitext.engines.llm.destinations import Destination
from multitext.engines.llm.examples import Examples
from multitext.engines.llm.settings import PromptSettings
from multitext.engines.llm.terms import Terms
from multitext.engines.material import Direction, Pair
from multitext.languages.codes import script_of
from multitext.languages.names import name_of


class Prompt(msgspec.Struct, frozen=True):
    system: str
    examples: list[Pair]
    line: str
    temperature: float | None

    @property
    def messages(self) -> list[dict[str, str]]:
        """An example is a turn that has been answered, which also shows the answer's form."""
        texts = [*(text for pair in self.examples for text in pair), self.line]
        roles = ("user", "assistant")
        return [{"role": roles[n % 2], "content": text} for n, text in enumerate(texts)]

    def checksum(self, to: Destination) -> str:
        """Of all that decides the answer, so a new key, budget or limit costs nothing."""
        asked = msgspec.json.encode((to.protocol, to.url.rstrip("/"), to.model, self))
        return hashlib.sha256(asked).hexdigest()


class Prompter:
    def __init__(
        self,
        settings: PromptSettings,
        direction: Direction,
        examples: Sequence[Pair],
        terms: Sequence[Pair],
    ) -> None:
        self.settings = settings
        names = {side: _described(code) for side, code in direction._asdict().items()}
        self.instructions = Template(settings.instructions).substitute(names)
        self.examples, self.terms = Examples(examples), Terms(terms, direction.source)

    def prompt_for(self, line: str) -> Prompt:
        settings, system = self.settings, self.instructions
        if terms := self.terms.found_in(line, settings.terms):
            listed = "\n".join(f"{source} = {target}" for source, target in terms)
            system += f"\n\nUse these glossary entries where they fit:\n{listed}"
        temperature = None if settings.temperature == "default" else settings.temperature
        return Prompt(system, self.examples.nearest(line, settings.examples), line, temperature)


def _described(code: str) -> str:
    script = script_of(code)
    return f"{name_of(code)} ({code}, {Locale('en').scripts.get(script, script)} script)"
