"""A new tool is one file in `tools/`, and one name here."""

from multitext.errors import NotFoundError
from multitext.preparation.tool import Tool
from multitext.preparation.tools import (
    align,
    augment,
    clean,
    edits,
    overlap,
    pivot,
    sentences,
    split,
    statistics,
    transliterate,
    vectors,
)

MODULES = (
    *(statistics, vectors, align, sentences, pivot, clean),
    *(overlap, split, augment, transliterate, edits),
)
TOOLS: dict[str, Tool] = {module.TOOL.name: module.TOOL for module in MODULES}


def tool_named(name: str) -> Tool:
    if name not in TOOLS:
        raise NotFoundError(f"There is no tool named {name}.")
    return TOOLS[name]
