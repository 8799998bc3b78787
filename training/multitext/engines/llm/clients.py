"""One request, through its maker's SDK. Retries are left to the caller, who must count them."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any, ClassVar

import msgspec

from multitext.engines.llm.answers import Answer
from multitext.engines.llm.destinations import Destination
from multitext.engines.llm.failures import PassingError, answer_to_failure
from multitext.engines.llm.prompts import Prompt
from multitext.engines.llm.replies import ChatReply, MessageReply
from multitext.errors import RefusalError
from multitext.languages.wording import worded

TIMEOUT, CONNECT_TIMEOUT = 300, 10
NO_KEY = "none"
"""For a server that wants none. Without any, an SDK would look for one."""


class Client(ABC):
    class_name: ClassVar[str]

    def __init__(self, destination: Destination, max_tokens: int) -> None:
        self.destination, self.max_tokens = destination, max_tokens
        with _without_variables(f"{destination.protocol.upper()}_"):
            self.sdk = sdk = import_module(destination.protocol)
            self.client = getattr(sdk, self.class_name)(
                base_url=destination.url,
                api_key=destination.key or NO_KEY,
                max_retries=0,
                timeout=sdk.Timeout(TIMEOUT, connect=CONNECT_TIMEOUT),
                http_client=sdk.DefaultHttpxClient(follow_redirects=False),
            )

    def ask(self, prompt: Prompt) -> Answer:
        """The SDK's errors hold the request, key and all, so none is passed on as a cause."""
        extra = {} if prompt.temperature is None else {"temperature": prompt.temperature}
        try:
            return self._ask(prompt, model=self.destination.model, extra_body=extra)
        except self.sdk.APIStatusError as error:
            response = error.response
        except self.sdk.APITimeoutError:
            raise PassingError(worded("The LLM did not answer in time.")) from None
        except self.sdk.APIConnectionError:
            raise PassingError(worded("The LLM could not be reached.")) from None
        except (msgspec.DecodeError, UnicodeDecodeError):
            raise RefusalError(
                worded(
                    "The answer is not in the {protocol} protocol. Check the address and the "
                    "protocol.",
                    protocol=self.destination.protocol,
                )
            ) from None
        return answer_to_failure(response, self.destination.key)

    def close(self) -> None:
        self.client.close()

    @abstractmethod
    def _ask(self, prompt: Prompt, **options: Any) -> Answer: ...


class OpenAIClient(Client):
    class_name = "OpenAI"

    def _ask(self, prompt: Prompt, **options: Any) -> Answer:
        raw = self.client.chat.completions.with_raw_response.create(
            messages=[{"role": "system", "content": prompt.system}, *prompt.messages],
            max_completion_tokens=self.max_tokens,
            **options,
        )
        return msgspec.json.decode(raw.http_response.content, type=ChatReply).answer


class AnthropicClient(Client):
    class_name = "Anthropic"

    def _ask(self, prompt: Prompt, **options: Any) -> Answer:
        raw = self.client.messages.with_raw_response.create(
            system=prompt.system, messages=prompt.messages, max_tokens=self.max_tokens, **options
        )
        return msgspec.json.decode(raw.http_response.content, type=MessageReply).answer


CLIENTS: dict[str, type[Client]] = {"openai": OpenAIClient, "anthropic": AnthropicClient}


@contextmanager
def _without_variables(prefix: str) -> Iterator[None]:
    """An SDK takes accounts, headers and logging from the environment, whatever it is given."""
    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.startswith(prefix)}
    try:
        yield
    finally:
        os.environ.update(hidden)
