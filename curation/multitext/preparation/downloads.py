from io import BytesIO

from django.http import FileResponse

from multitext.corpus.transliteration.rules import included, included_text
from multitext.datasets.downloads import download
from multitext.errors import NotFoundError
from multitext.preparation import queries
from multitext.preparation.models import Run


def notes_file(run: Run, format: str, reason: str = "", status: str = "") -> FileResponse:
    table = queries.table_of(run, queries.notes_of(run, reason, status))
    return download(table, format, f"{run.tool}-{run.pk}-notes")


def recipe_file(run: Run) -> FileResponse:
    if not run.recipe:
        raise NotFoundError(f"Run {run.pk} has no recipe.")
    return _text_file(run.recipe, f"recipe-{run.pk}.toml")


def rule_table_file(name: str) -> FileResponse:
    if name not in included():
        raise NotFoundError(f"There is no rule table {name}.")
    # Without a byte order mark, a spreadsheet opens it in the wrong encoding.
    return _text_file("\ufeff" + included_text(name), f"{name}.tsv")


def _text_file(text: str, name: str) -> FileResponse:
    return FileResponse(BytesIO(text.encode()), as_attachment=True, filename=name)
