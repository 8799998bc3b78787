"""One SentencePiece vocabulary for all languages, from which any text comes back unchanged."""

import io
import random
from collections.abc import Iterable, Sequence
from typing import Self

import sentencepiece
from sentencepiece.sentencepiece_model_pb2 import ModelProto  # type: ignore[attr-defined]

from multitext.engines.material import Direction
from multitext.engines.neural.settings import Prefix
from multitext.errors import RefusalError
from multitext.languages.wording import grouped, worded

FILE = "sentencepiece.model"
START, END = 1, 2
SYNTHETIC = "<synthetic>"
MAX_LINES = 1_000_000
# SentencePiece writes a space as ▁, so a real ▁ travels behind a noncharacter.
ESCAPE = "\ufdd0"


def prefix_of(style: Prefix, direction: Direction) -> list[str]:
    """Table 5 of Doumbouya et al. (2023)."""
    source, target = direction
    return {
        "none": [],
        "target": [f"<to_{target}>"],
        "both": [f"<from_{source}>", f"<to_{target}>"],
        "clause": ["<from>", f"<{source}>", "<to>", f"<{target}>"],
        "pair": [f"<from_{source}_to_{target}>"],
    }[style]


class Vocabulary:
    def __init__(self, model: bytes) -> None:
        self.model = model
        self._processor = sentencepiece.SentencePieceProcessor(model_proto=model)
        self.pieces: list[str] = self._processor.id_to_piece(list(range(len(self._processor))))

    @classmethod
    def learn(
        cls, lines: Iterable[str], tags: Iterable[str], size: int, pieces: str = "bpe"
    ) -> Self:
        """The tags are control symbols, which no text can spell."""
        distinct, model = list(dict.fromkeys(lines)), io.BytesIO()
        sample = random.Random(0).sample(distinct, min(len(distinct), MAX_LINES))  # noqa: S311
        try:
            sentencepiece.SentencePieceTrainer.train(
                sentence_iterator=map(_escape, sample),
                model_writer=model,
                model_type=pieces,
                vocab_size=size,
                hard_vocab_limit=False,
                byte_fallback=True,
                character_coverage=1 if pieces == "char" else 0.9999,
                normalization_rule_name="identity",
                remove_extra_whitespaces=False,
                control_symbols=sorted(set(tags)),
                minloglevel=2,
            )
        except RuntimeError as error:
            raise RefusalError(
                worded(
                    "No vocabulary of {size} fits this text: {error}",
                    size=grouped(size),
                    error=error,
                )
            ) from error
        return cls(model.getvalue())

    def extended(self, other: Self) -> Self:
        """With the other's new tags, and its pieces that have new letters, all at the end."""
        ours, theirs = (ModelProto.FromString(each.model) for each in (self, other))
        known, last = set(self.pieces), min(each.score for each in ours.pieces)
        for each in theirs.pieces:
            is_tag = each.type == ModelProto.SentencePiece.CONTROL
            if each.piece not in known and (is_tag or not known.issuperset(each.piece)):
                ours.pieces.add(piece=each.piece, type=each.type, score=(last := last - 1))
        return type(self)(ours.SerializeToString())

    @property
    def text_pieces(self) -> dict[str, int]:
        """Without tags and bytes. Their numbers are in the order of the merges."""
        tests = (self._processor.is_control, self._processor.is_byte, self._processor.is_unknown)
        return {p: n for n, p in enumerate(self.pieces) if not any(test(n) for test in tests)}

    @property
    def direction_tags(self) -> set[str]:
        ids = filter(self._processor.is_control, range(END + 1, len(self.pieces)))
        return set(self.pieces_of(list(ids))) - {SYNTHETIC}

    def ids_of(self, pieces: Sequence[str]) -> list[int]:
        return [self._processor.piece_to_id(piece) for piece in pieces]

    def pieces_of(self, ids: Sequence[int]) -> list[str]:
        return [self.pieces[number] for number in ids]

    def encode(self, lines: Iterable[str]) -> list[list[int]]:
        return list(self._processor.encode([_escape(line) for line in lines]))

    def decode(self, ids: Sequence[int]) -> str:
        text: str = self._processor.decode(list(ids))
        return text.replace(f"{ESCAPE}_", "▁").replace(f"{ESCAPE}-", ESCAPE)


def _escape(text: str) -> str:
    return text.replace(ESCAPE, f"{ESCAPE}-").replace("▁", f"{ESCAPE}_")
