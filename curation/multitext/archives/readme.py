"""The page that lets someone read an archive without multitext."""

from collections.abc import Iterator, Sequence

from django.utils import timezone, translation

from multitext.archives.tables import Table

INTRODUCTION = """\
# An organization's data from multitext

Written on {now:%Y-%m-%d at %H:%M} UTC. It holds names, email addresses and pay: keep it private.
It holds no password, and no secret of a token or a link.

- `tables/` has a file for each kind of record: UTF-8 JSON Lines, in the order of their ids.
  Times are ISO 8601, decimals are strings, and binary values are Base64.
- `files/` has the stored files, under the paths that the records give. The temporary downloads
  that jobs made are left out.

The tables were read one after another. If people were working then, the newest records of one may
name a record that another lacks.
"""


def readme(tables: Sequence[tuple[Table, int]], missing: Sequence[str]) -> str:
    lines = [INTRODUCTION.format(now=timezone.now())]
    if missing:
        lines += [
            "## Files that the server no longer had",
            "",
            *(f"- {name}" for name in missing),
            "",
        ]
    with translation.override(None):
        for table, count in tables:
            lines += [f"## {table.path}", "", f"Records: {count:,}", "", *_columns(table), ""]
    return "\n".join(lines)


def _columns(table: Table) -> Iterator[str]:
    for field in table.fields:
        target = f"An id in {field.related_model._meta.label_lower}." if field.related_model else ""
        yield " ".join(filter(None, [f"- `{field.attname}`", target, str(field.help_text)]))
