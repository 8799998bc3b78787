"""Small corpora, and a watcher that remembers, for the tests of the corpus tools."""

import json
from string import ascii_lowercase

from click.testing import CliRunner

from multitext.corpus.watching import Watcher
from multitext.formats.table import Row, Table
from multitext.site.cli import main


def table(*rows, columns="eng_Latn fra_Latn"):
    """A stream, as a reader gives it. A row's metadata tells its number."""
    made = (Row(str(n), texts, {"n": str(n)}) for n, texts in enumerate(rows, 1))
    return Table(columns.split(), made, ["n"])


def texts_of(corpus):
    return [tuple(row.texts) for row in corpus.rows]


class Notes(list):
    @property
    def watcher(self):
        return Watcher(note=self.append)

    @property
    def reasons(self):
        return [(note.id, note.reason) for note in self]


def sentence(chance, words=8, letters=ascii_lowercase):
    return " ".join("".join(chance.choices(letters, k=chance.randint(2, 7))) for _ in range(words))


def edited(text, chance, edits=1):
    for _ in range(edits):
        at = chance.randrange(len(text) + 1)
        put, cut = chance.choice([("x", 0), ("", 1), ("x", 1)])
        text = text[:at] + put + text[at + cut :]
    return text


def attempt(*arguments):
    return CliRunner().invoke(main, ["corpus", *map(str, arguments)], catch_exceptions=False)


def report(*arguments):
    done = attempt(*arguments, "--json")
    assert done.exit_code == 0, done.stderr
    return json.loads(done.stdout)
