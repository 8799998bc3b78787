"""Turn a file's bytes into lines of text."""

import codecs
import io
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO

import webencodings

from multitext.errors import RefusalError
from multitext.formats.limits import MAX_RECORD
from multitext.languages.wording import grouped, worded
from multitext.text.typed import MAX_LENGTH

CHUNK_SIZE = 2**16


def read_lines(
    stream: IO[bytes], name: str, encoding: str = "utf-8", strays: list[int] | None = None
) -> Iterator[str]:
    """Yield a file's lines verbatim. `strays` is told of a line that ends in CR among LFs.

    Lines end at LF, CRLF or CR only. `str.splitlines` also cuts at U+2028 and shifts a corpus.
    """
    count, rest = 0, ""
    for chunk in read_text(stream, name, encoding, lambda: count):  # noqa: B023 (read late)
        text = chunk.replace("\r\n", "\n") if "\r" in chunk else chunk
        if strays == [] and "\r" in text and "\n" in text:
            strays.append(count + text.count("\n", 0, text.index("\r")) + 1)
        lines = (rest + text.replace("\r", "\n")).split("\n")
        if max(map(len, lines)) > MAX_LENGTH:
            number = count + next(n for n, line in enumerate(lines, 1) if len(line) > MAX_LENGTH)
            raise _too_long(number, name, MAX_LENGTH)
        rest = lines.pop()
        count += len(lines)
        yield from lines
    if rest:
        yield rest


def read_ended_lines(stream: IO[bytes], name: str, encoding: str = "utf-8") -> Iterator[str]:
    """Yield lines that may hold many texts, each with its own line end."""
    count, begun = 0, io.StringIO(newline="")
    for chunk in read_text(stream, name, encoding, lambda: count):  # noqa: B023 (read late)
        if begun.tell() + len(chunk) > MAX_RECORD:
            raise _too_long(count + 1, name, MAX_RECORD)
        begun.write(chunk)
        if "\n" in chunk or "\r" in chunk:
            begun.seek(0)
            lines, begun = begun.readlines(), io.StringIO(newline="")
            if not lines[-1].endswith(("\n", "\r")):
                begun.write(lines.pop())
            count += len(lines)
            yield from lines
    if begun.tell():
        yield begun.getvalue()


def read_text(
    stream: IO[bytes], name: str, encoding: str, lines_read: Callable[[], int]
) -> Iterator[str]:
    """Yield text in pieces that never part a CRLF. A byte order mark overrules `encoding`.

    The caller counts the lines anyway, and counting them again here costs a fifth of the time.
    """
    newlines = io.IncrementalNewlineDecoder(None, translate=False)
    try:
        chunks = iter(partial(stream.read, CHUNK_SIZE), b"")
        for chunk in webencodings.iter_decode(chunks, _codec(encoding), errors="strict")[0]:
            if encoding != "utf-8":
                chunk.encode()  # UTF-7 can spell half a surrogate pair, which no database stores
            text = newlines.decode(chunk)
            if "\0" in text:
                line = lines_read() + _last_line(text[: text.index("\0")])
                raise RefusalError(
                    worded(
                        "{name} has a NUL byte in line {line}. If it is a text file, save it as "
                        "UTF-8, or name its encoding, such as utf-16-le.",
                        name=name,
                        line=line,
                    )
                )
            yield text
    except UnicodeError as error:
        before = ""
        if isinstance(error, UnicodeDecodeError):
            before = error.object[: error.start].decode(error.encoding, "replace")
        line = lines_read() + _last_line(before)
        raise RefusalError(
            worded(
                "{name} is not {encoding} text near line {line}. Save it as UTF-8, or name its "
                "encoding, such as cp1252.",
                name=name,
                encoding=encoding,
                line=line,
            )
        ) from error
    yield newlines.decode("", final=True)


def _last_line(text: str) -> int:
    return text.count("\n") + text.count("\r") - text.count("\r\n") + 1


def _codec(name: str) -> webencodings.Encoding:
    try:
        b"\0\0\0\0".decode(name)  # refuses codecs that are not for text, such as base64
    except (LookupError, ValueError) as error:
        raise RefusalError(
            worded("{name} is not an encoding. Try utf-8 or cp1252.", name=repr(name))
        ) from error
    return webencodings.Encoding(name, codecs.lookup(name))


def _too_long(number: int, name: str, limit: int) -> RefusalError:
    return RefusalError(
        worded(
            "Line {number} of {name} is longer than {limit} characters. Put each segment on a "
            "line of its own.",
            number=number,
            name=name,
            limit=grouped(limit),
        )
    )
