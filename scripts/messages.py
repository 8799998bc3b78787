"""Bring every catalog up to date with the source, and compile it. GNU gettext is not needed."""

import io
import tomllib
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import write_po
from django.utils.translation.template import templatize

from multitext.web.interface.catalogs import (
    borrowed_by,
    catalog_files,
    forms_of,
    is_translated,
    read,
)

CHECKOUT = Path(__file__).parents[1]
TEMPLATES = (".html", ".txt")
KEYWORDS = DEFAULT_KEYWORDS | {
    **dict.fromkeys(["gettext_noop", "worded", "Title"]),
    "worded_plural": (1, 2),
    **{
        f"{name}_lazy": DEFAULT_KEYWORDS[name]
        for name in ("gettext", "ngettext", "pgettext", "npgettext")
    },
}
RECIPES = "training/multitext/engines/recipes/*.toml"
LEFT_TO_RIGHT_ISOLATE = "\u2066{}\u2069"


def source_files() -> list[Path]:
    found = CHECKOUT.glob("*/multitext/**/*")
    return sorted(path for path in found if path.suffix in (".py", *TEMPLATES))


def marked_in(path: Path) -> Iterator[Message]:
    code = path.read_text(encoding="utf-8")
    if path.suffix in TEMPLATES:
        # Django turns a template into gettext calls, indented as no Python may be.
        code = "\n".join(line.strip() for line in templatize(code).splitlines())
    for _, text, notes, context in extract(
        "python", io.BytesIO(code.encode()), KEYWORDS, ["Translators:"], strip_comment_tags=True
    ):
        yield Message(text, locations=_place(path), auto_comments=notes, context=context)


def description_in(recipe: Path) -> Message:
    description = tomllib.loads(recipe.read_text(encoding="utf-8"))["description"]
    return Message(description, locations=_place(recipe))


def _place(path: Path) -> list[tuple[str, int]]:
    return [(path.relative_to(CHECKOUT).as_posix(), 0)]


def template_for(language: str, marked: list[Message]) -> Catalog:
    template = Catalog()
    for message in marked + borrowed_by(language):
        template[message.id] = message.clone()
    return template


def marked_messages() -> list[Message]:
    marked = [message for path in source_files() for message in marked_in(path)]
    return marked + [description_in(path) for path in sorted(CHECKOUT.glob(RECIPES))]


def compiled(path: Path) -> bytes:
    """English that stays in a right-to-left catalog is isolated, so that it keeps its order."""
    catalog = read(path)
    if catalog.locale and catalog.locale.text_direction == "rtl":
        for message in catalog:
            if message.id and not is_translated(message):
                english = LEFT_TO_RIGHT_ISOLATE.format(forms_of(message.id)[-1])
                message.string = (
                    [english] * catalog.num_plurals if message.pluralizable else english
                )
                message.flags.discard("fuzzy")
    output = io.BytesIO()
    write_mo(output, catalog)
    return output.getvalue()


def main() -> None:
    marked = marked_messages()
    for language, path in catalog_files().items():
        catalog = read(path)
        catalog.update(template_for(language, marked), update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, catalog, width=100, ignore_obsolete=True, include_lineno=False)
        path.with_suffix(".mo").write_bytes(compiled(path))
        done = sum(is_translated(message) for message in catalog if message.id)
        print(f"{language}: {done} of {len(catalog)} messages are translated.")


if __name__ == "__main__":
    main()
