"""Read XML one unit at a time. A DOCTYPE is accepted, and nothing that it names is loaded."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, cast

from multitext.errors import RefusalError
from multitext.formats.decoding import CHUNK_SIZE, read_text
from multitext.formats.limits import MAX_RECORD
from multitext.formats.options import Options
from multitext.formats.sources import Source
from multitext.languages.wording import grouped, worded

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

XML = "{http://www.w3.org/XML/1998/namespace}"
SHOWS_ENCODING = re.compile(rb"\xef\xbb\xbf|\xff\xfe|\xfe\xff|<\?xml[^>]*(?i:utf-16)")
"""A byte order mark, or a claim of UTF-16 that is itself written in single bytes."""
CODES = frozenset({"bpt", "ept", "it", "ph", "ut", "sub", "x", "bx", "ex", "sc", "ec"})
"""What these hold is the formatting of the original document. Other inline elements hold text."""
TRACKED_DELETIONS = frozenset({"x-sdl-deleted"})


def units(source: Source, options: Options, *names: str) -> Iterator["Element"]:
    """Each element of one of the names, in any namespace. It is emptied when the next is due."""
    from lxml import etree

    # The bytes or the user overrule the declaration, which editors leave stale.
    is_known = options.encoding != "utf-8" or SHOWS_ENCODING.match(source.start())
    parser = etree.XMLPullParser(  # not with `collect_ids=False`, which makes libxml2 load DTDs
        tag=[f"{{*}}{name}" for name in names],
        encoding="utf-8" if is_known else None,
        resolve_entities=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    pending = 0
    try:
        for chunk in _chunks(source, options.encoding if is_known else None):
            parser.feed(chunk)
            for fault in parser.feed_error_log.filter_from_fatals():  # lxml lets entities pass
                raise _malformed(
                    source, worded("{message}, line {line}", message=fault.message, line=fault.line)
                )
            pending += len(chunk)
            for _, unit in cast("Iterator[tuple[str, Element]]", parser.read_events()):
                for entity in unit.iter(etree.Entity):
                    raise RefusalError(
                        worded(
                            "The unit in line {line} of {file} uses the entity {entity}, which is "
                            "not loaded. Write the characters themselves.",
                            line=line_of(unit),
                            file=source.name,
                            entity=entity.text,
                        )
                    )
                yield unit
                _forget(unit)
                pending = 0
            if pending > MAX_RECORD:
                raise RefusalError(
                    worded(
                        "{file} goes on for {limit} bytes without a whole <{tag}>.",
                        file=source.name,
                        limit=grouped(MAX_RECORD),
                        tag=names[0],
                    )
                )
        parser.close()
    except etree.XMLSyntaxError as error:
        raise _malformed(source, error.msg) from error


def name_of(element: "Element") -> str:
    return element.tag.rpartition("}")[2]


def line_of(element: "Element") -> int:
    return cast(int, element.sourceline)


def language_of(element: "Element") -> str:
    """TMX before 1.3 has a plain `lang`."""
    return (element.get(f"{XML}lang") or element.get("lang") or "").strip()


def text_of(element: "Element") -> str:
    """Inline codes go, and the text around them stays."""
    if not len(element):
        return element.text or ""
    parts = [element.text or ""]
    for child in element:
        parts += [_inline(child), child.tail or ""]
    return "".join(parts)


def add_fact(metadata: dict[str, str], name: str, value: str | None) -> None:
    """A name that comes again, as `note` does, gathers its values."""
    if value:
        metadata[name] = f"{metadata[name]}\n{value}" if name in metadata else value


def _inline(element: "Element") -> str:
    """XLIFF 2.0 spells a control character as `cp`."""
    name, code = name_of(element), element.get("hex", "")
    if name == "cp" and re.fullmatch("0*(?:1?[1-9A-F]|10|FFF[EF])", code.upper()):
        return chr(int(code, 16))
    is_deleted = element.get("mtype") in TRACKED_DELETIONS
    return "" if name in CODES or is_deleted else text_of(element)


def _chunks(source: Source, encoding: str | None) -> Iterator[bytes]:
    with source.open() as stream:
        if encoding:
            count = 0
            for text in read_text(stream, source.name, encoding, lambda: count):  # noqa: B023
                count += text.count("\n")
                yield text.encode()
        else:
            yield from iter(lambda: stream.read(CHUNK_SIZE), b"")


def _malformed(source: Source, cause: str) -> RefusalError:
    return RefusalError(
        worded(
            "{file} is cut short, or is not well-formed XML in the encoding that it states "
            "({cause}). Export it again, or name its encoding.",
            file=source.name,
            cause=" ".join(cause.split()),
        )
    )


def _forget(unit: "Element") -> None:
    unit.clear()
    node = unit
    while (parent := node.getparent()) is not None:
        while node.getprevious() is not None:
            del parent[0]
        node = parent
