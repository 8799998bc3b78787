"""What is read of each protocol's reply. The SDKs check nothing, and pass even a web page on."""

from typing import Annotated

from msgspec import Meta, Struct, field

from multitext.engines.llm.answers import Answer, Outcome


class ChatMessage(Struct):
    content: str | None = None
    refusal: str | None = None


class Choice(Struct):
    message: ChatMessage = field(default_factory=ChatMessage)
    finish_reason: str | None = None


class ChatReply(Struct):
    choices: Annotated[list[Choice], Meta(min_length=1)]

    @property
    def answer(self) -> Answer:
        choice = self.choices[0]
        if choice.message.refusal or choice.finish_reason == "content_filter":
            return Answer(Outcome.REFUSED)
        if choice.finish_reason == "length":
            return Answer(Outcome.CUT_OFF)
        return Answer.of(choice.message.content or "")


class Block(Struct):
    type: str
    text: str = ""


class MessageReply(Struct):
    content: list[Block]
    stop_reason: str | None = None

    @property
    def answer(self) -> Answer:
        if self.stop_reason == "refusal":
            return Answer(Outcome.REFUSED)
        if self.stop_reason in ("max_tokens", "model_context_window_exceeded"):
            return Answer(Outcome.CUT_OFF)
        return Answer.of("".join(block.text for block in self.content if block.type == "text"))


class Fault(Struct):
    message: str = ""
    code: str | int | None = None


class FaultReply(Struct):
    error: Fault
