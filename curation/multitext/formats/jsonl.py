"""JSON Lines: `{"id": "1", "texts": {"eng_Latn": "..."}}`, without the empty texts."""

import json
from pathlib import Path

from multitext.formats.table import Table

# JSON lets these stand unescaped, but many readers take them for line ends.
SEPARATORS = "\x85\u2028\u2029"


def write(table: Table, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        for row in table.rows:
            pairs = zip(table.columns, row.texts, strict=True)
            texts = {column: text for column, text in pairs if text}
            line = json.dumps({"id": row.id, "texts": texts}, ensure_ascii=False)
            for separator in SEPARATORS:
                line = line.replace(separator, f"\\u{ord(separator):04x}")
            file.write(line + "\n")
