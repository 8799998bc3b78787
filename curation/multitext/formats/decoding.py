"""Turn a file's bytes into lines of text."""

import codecs
import io
from collections.abc import Iterator
from functools import partial
from typing import IO

import webencodings

from multitext.errors import RefusalError
from multitext.text.typed import MAX_LENGTH

CHUNK_SIZE = 2**16


def read_lines(stream: IO[bytes], name: str, encoding: str = "utf-8") -> Iterator[str]:
    """Yield a file's lines verbatim. A byte order mark overrules `encoding`.

    Lines end at LF, CRLF or CR only. `str.splitlines` also cuts at U+2028 and shifts a corpus.
    """
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    count, rest = 0, ""
    try:
        chunks = iter(partial(stream.read, CHUNK_SIZE), b"")
        for chunk in webencodings.iter_decode(chunks, _codec(encoding), errors="strict")[0]:
            if encoding != "utf-8":
                chunk.encode()  # UTF-7 can spell half a surrogate pair, which no database stores
            lines = (rest + newlines.decode(chunk)).split("\n")
            if "\0" in chunk or max(map(len, lines)) > MAX_LENGTH:
                _refuse_first_fault(lines, name, count)
            rest = lines.pop()
            count += len(lines)
            yield from lines
    except UnicodeError as error:
        before = error.object[: error.start] if isinstance(error, UnicodeDecodeError) else b""
        line = count + len((before + b".").splitlines())
        raise RefusalError(
            f"{name} is not {encoding} text near line {line}. Save it as UTF-8, or name its "
            "encoding, such as cp1252."
        ) from error
    if newlines.decode("", final=True) or rest:
        yield rest


def _codec(name: str) -> webencodings.Encoding:
    try:
        b"\0\0\0\0".decode(name)  # refuses codecs that are not for text, such as base64
    except (LookupError, ValueError) as error:
        raise RefusalError(f"{name!r} is not an encoding. Try utf-8 or cp1252.") from error
    return webencodings.Encoding(name, codecs.lookup(name))


def _refuse_first_fault(lines: list[str], name: str, offset: int) -> None:
    for number, line in enumerate(lines, offset + 1):
        if "\0" in line:
            raise RefusalError(
                f"{name} has a NUL byte in line {number}. If it is a text file, save it as UTF-8, "
                "or name its encoding, such as utf-16-le."
            )
        if len(line) > MAX_LENGTH:
            raise RefusalError(
                f"Line {number} of {name} is longer than {MAX_LENGTH:,} characters. "
                "Put each segment on a line of its own."
            )
