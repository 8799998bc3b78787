"""The metadata by which a row says which of its texts no person wrote, in any format."""

from multitext.formats.table import Row

SYNTHETIC = "synthetic"
"""Of a row made to train on: the language and the operation, as in `eng_Latn swap`."""
ORIGINAL = "original"
"""What a row and those made from it share: its id."""
MACHINE_MADE = "machine_made"
"""The languages that a machine translated or transliterated, with spaces between them."""
BACK_TRANSLATION = "back-translation"


def synthetic_language(row: Row) -> str:
    return row.metadata.get(SYNTHETIC, "").partition(" ")[0]


def back_translated_language(row: Row) -> str:
    language, _, operation = row.metadata.get(SYNTHETIC, "").partition(" ")
    return language if operation == BACK_TRANSLATION else ""


def machine_made_languages(row: Row) -> list[str]:
    return row.metadata.get(MACHINE_MADE, "").split()


def as_machine_made(row: Row, *languages: str) -> Row:
    marked = dict.fromkeys([*machine_made_languages(row), *languages])
    return (
        row._replace(metadata={**row.metadata, MACHINE_MADE: " ".join(marked)}) if marked else row
    )
