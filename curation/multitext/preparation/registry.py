"""A new tool is one file in `tools/`, and one name here.

An app in a higher layer names its tools by path, in its configuration's `corpus_tools`.
"""

from django.apps import apps
from django.utils.module_loading import import_string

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
PATHS = [path for app in apps.get_app_configs() for path in getattr(app, "corpus_tools", ())]
TOOLS: dict[str, Tool] = {
    tool.name: tool for tool in (*(module.TOOL for module in MODULES), *map(import_string, PATHS))
}


def tool_named(name: str) -> Tool:
    if name not in TOOLS:
        raise NotFoundError(f"There is no tool named {name}.")
    return TOOLS[name]
