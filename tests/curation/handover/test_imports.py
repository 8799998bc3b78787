"""Translations done elsewhere, and the export of Fria||el."""

import csv
import io
import json
import re

import pytest
from click.testing import CliRunner
from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from multitext.accounts.models import User
from multitext.datasets.files import Files
from multitext.datasets.queries import datasets
from multitext.datasets.versions.comparison import compare
from multitext.errors import RefusalError
from multitext.formats.output import save, spool
from multitext.formats.registry import FORMATS
from multitext.formats.sources import Source
from multitext.handover import exports
from multitext.handover.imports.actions import import_work, move_in
from multitext.handover.imports.preview import preview_work
from multitext.handover.models import Credit
from multitext.handover.queries import imports_into
from multitext.handover.versions.actions import import_version
from multitext.organizations.models import Member
from multitext.organizations.permissions import OPERATOR
from multitext.oversight.actions.segments import edit_segment
from multitext.oversight.scanners.undo import Undoer
from multitext.payroll.queries import shares_in
from multitext.site.cli import main
from multitext.workflows.models import Revision
from multitext.workflows.queries import waiting
from tests.campaign import TARGET, Campaign, all_versions, table
from tests.tenant import undone

pytestmark = pytest.mark.usefixtures("in_scope")

ENDS = "translation translator verification_1 verifier_1 verification_2 verifier_2 verification_3 verifier_3 final".split()  # noqa: E501, SIM905 # fmt: skip
HEADER = ["sid", "eng_Latn", "fra_Latn", *(f"{TARGET}__{end}" for end in ENDS)]
ROWS = [
    ["s1", "One", "Un", "a", "awa@x.org", "a", "Binta", "a", "cheick", "", "", "a"],
    ["s2", "-Two ", "", "b", "awa@x.org", "bb", "Binta", "bb", "cheick", "bb", "dan", "b, final"],
    ["s3", "Three", "Trois", "c", "awa@x.org", "cc", "Binta", "", "", "", "", ""],
    ["s4", "Four", "Quatre", "d ", "awa@x.org", "", "", "", "", "", "", "d "],
    ["s5", 'Five\n"5"', "Cinq", *[""] * 9],
]


def as_csv(*rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def as_written(*rows):
    """A cell that a spreadsheet would run gets an apostrophe."""
    return as_csv(*([f"'{c}" if c.startswith(("=", "-")) else c for c in row] for row in rows))


def files(content, name="work.csv", **options):
    return Files([Source(name, lambda: io.BytesIO(content))], **options)


def written(project, format="friallel"):
    found = exports.table_for(project, format, with_sources=True)
    with spool(found, exports.FORMATS[format]) as file:
        return file.read()


def latest(project):
    return [each.latest for each in all_versions(project)]


@pytest.fixture
def seed():
    campaign = Campaign(segments=3)
    awa, _ = campaign.team(awa=3, binta=3)
    User.objects.filter(pk=awa.user_id).update(email="Awa@x.org")
    return campaign


def test_a_move_resumes_each_segment_where_it_stood(seed):
    (project,) = move_in(OPERATOR, "old", files(as_csv(HEADER, *ROWS)))
    assert [each.final for each in all_versions(project)] == ["a", "b, final", "", "", ""]
    rounds = waiting().filter(project=project).order_by("position")
    assert list(rounds.values_list("round", "text")) == [(2, "cc"), (1, "d"), (0, "")]
    assert project.is_active
    assert project.dataset.metadata_names == []
    assert written(project) == as_written(HEADER, *ROWS)
    assert Credit.objects.filter(cells__isnull=False).count() == 1, "the others need no copy"


def test_later_work_is_written_beside_what_was_moved(seed):
    (seed.project,) = move_in(OPERATOR, "old", files(as_csv(HEADER[:5], ROWS[3][:5])))
    lease = next(each for each in seed.leases("binta") if each.project == seed.project)
    seed.send("binta", "submit", lease, "dd")
    expected = ["s4", "Four", "Quatre", "d", "awa@x.org", "dd", "binta", *[""] * 5]
    assert written(seed.project) == as_written(HEADER, expected)


def test_an_edit_during_review_survives_the_way_out_and_in(seed):
    seed.submit("binta", "one")
    edit_segment(OPERATOR, seed.project, seed.dataset.segments.get(position=1), "mended")
    (moved,) = move_in(OPERATOR, "old", files(written(seed.project)))
    first = next(all_versions(moved))
    assert (first.texts, first.latest, first.is_final) == (("one",), "mended", False)


def test_a_workbook_of_the_history_can_be_moved_too():
    content = as_csv(HEADER, *ROWS[:1], ROWS[2])
    (first,) = move_in(OPERATOR, "old", files(content))
    (second,) = move_in(OPERATOR, "new", files(written(first, "friallel-xlsx"), "a.xlsx"))
    assert written(second) == content


CELL = st.sampled_from(["", "", "a", "b", " a", "=1", 'e\u0301"', "x\r\ny", "awa"])


@settings(max_examples=20, suppress_health_check=list(HealthCheck))
@given(st.lists(st.lists(CELL, min_size=19, max_size=19), min_size=1, max_size=6))
def test_any_export_of_two_languages_is_written_as_it_was_read(cells):
    header = [*HEADER, *(f"bam_Latn__{end}" for end in ENDS)]
    rows = [[f"s{n}", "Text", *row[:10], *row[10:]] for n, row in enumerate(cells)]
    with undone():
        projects = move_in(OPERATOR, "old", files(as_csv(header, *rows)))
        assert [each.slug for each in projects] == ["old-nqo_nkoo", "old-bam_latn"]
        assert written(projects[1]) == as_written(header, *rows)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (as_csv(HEADER, *ROWS, ROWS[0]), "The id s1"),
        (as_csv(HEADER, *ROWS)[:-8], "cut short"),
        (as_csv(HEADER[:3], ROWS[0][:3]), "no export of"),
        (as_csv(HEADER[:5], ["s1", "One", "", "a", "x" * 300]), "author of segment s1"),
    ],
)
def test_a_faulty_move_stores_nothing(content, cause):
    with pytest.raises(RefusalError, match=cause):
        move_in(OPERATOR, "old", files(content))
    assert not datasets()


def test_a_plain_import_refuses_the_export_unless_told_which_text_to_take():
    content = as_csv(HEADER, *ROWS)
    with pytest.raises(RefusalError, match="multitext work move"):
        files(content).table()
    assert TARGET in files(content, languages=[f"{TARGET}__final={TARGET}"]).table().columns


SHEET = b"sentence_id,translator_email,nko text here\n3,awa@X.org,three\n1,guest@x.org,one\n"


def test_review_starts_from_a_translation_sheet_and_its_author_does_not_review(seed):
    assert import_work(OPERATOR, seed.project, files(SHEET)) == {"imported": 2, "kept": 0}
    reviews = [each.assignment.text for each in seed.leases("awa") if each.assignment.round]
    assert reviews == ["one"]
    (event,) = imports_into(seed.project)
    assert len(shares_in(event)) == 1
    undoer = Undoer(seed.project, event=event.pk)
    assert [each.text for each in undoer.examine([s.pk for s in undoer.segments()])] == ["", ""]


def test_an_author_from_elsewhere_is_a_name_whether_or_not_they_have_an_account(seed):
    before = preview_work(seed.project, files(SHEET))
    User.objects.create(username="guest", email="guest@x.org")
    assert preview_work(seed.project, files(SHEET)) == before
    import_work(OPERATOR, seed.project, files(SHEET))
    revision = Revision.objects.get(text="one")
    assert (revision.author, revision.credit.name) == (None, "guest@x.org")
    assert Member.objects.count() == 2


@pytest.mark.parametrize("format", FORMATS)
def test_translations_come_in_any_format(seed, format, tmp_path):
    texts = table(eng_Latn=["One", "Two", "Three"], nqo_Nkoo=["one", "", "three"])
    path = tmp_path / ("work" if format == "lines" else f"work{FORMATS[format].suffix}")
    save(texts, FORMATS[format], path)
    import_work(OPERATOR, seed.project, Files([path]), author="binta")
    assert latest(seed.project) == ["one", "", "three"]
    assert {str(each.author) for each in Revision.objects.all()} == {"binta"}


def test_a_preview_warns_of_rows_whose_source_is_another(seed):
    rows = "eng_Latn,translation\nSentence 1.,ߊ\nSentence 3.,ߓ\nSentence 2.,ߕ\n"
    (warning,) = preview_work(seed.project, files(rows.encode()))["warnings"]
    assert "2, first at segment 2" in warning
    assert not preview_work(seed.project, files("id,author,text\n1,awa,ߊ\n".encode()))["warnings"]


def test_work_in_the_project_is_replaced_only_on_request(seed):
    seed.submit("binta", "mine")
    lines = files(b"one\ntwo\n\n", "done.txt")
    (found,) = preview_work(seed.project, lines)["work"]
    assert found["conflicts"] == [{"id": "1", "project": "mine", "file": "one"}]
    assert found["leased"] == 1
    assert import_work(OPERATOR, seed.project, lines) == {"imported": 1, "kept": 1}
    assert import_work(OPERATOR, seed.project, lines) == {"imported": 0, "kept": 1}
    assert (latest(seed.project), len(imports_into(seed.project))) == (["mine", "two", ""], 1)
    import_work(OPERATOR, seed.project, lines, replace_work=True)
    assert latest(seed.project) == ["one", "two", ""]


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (SHEET + b"9,awa,nine\n", "a.csv", "no segment with the id 9"),
        (b"one\ntwo\n", "a.txt", "equally long"),
        (b"un\ndeux\ntrois\n", "fra_Latn", f"but no {TARGET}"),
        (b"id,eng_Latn,notes\n1,One,hard\n", "a.csv", f"but no {TARGET}"),
    ],
)
def test_a_faulty_file_brings_nothing(seed, content, name, cause):
    with pytest.raises(RefusalError, match=cause):
        import_work(OPERATOR, seed.project, files(content, name))
    assert not Revision.objects.exists()


def test_the_commands_move_import_and_export(tmp_path, monkeypatch):
    def run(*arguments):
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.csv").write_bytes(as_csv(HEADER, *ROWS))
    (tmp_path / "more.csv").write_text("id,translation\ns5,e\n")
    run("work", "move", "nko/old", "old.csv", "--dry-run")
    assert "awa@x.org" in run("work", "move", "nko/old", "old.csv")
    run("project", "export", "nko/old", "--format", "friallel", "--output", "out.csv")
    assert (tmp_path / "out.csv").read_bytes() == as_written(HEADER, *ROWS)
    assert json.loads(run("work", "import", "nko/old", "more.csv", "--json"))["work"][0]["new"] == 1
    run("member", "add", "nko", "eva", "--language", TARGET, "--verifier-level", "3")
    run("work", "take", "nko", "eva", "--output", "eva.xlsx")
    results = json.loads(run("work", "return", "nko", "eva", "eva.xlsx", "--json"))
    assert [each["status"] for each in results] == ["untouched"] * 3


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL plans by its statistics")
def test_sqlite_finds_a_page_of_imported_or_changed_work_by_its_segments():
    """Or else each page would read the whole project."""
    numbers = range(1, 21)
    campaign = Campaign(segments=len(numbers))
    work = as_csv(["eng_Latn", TARGET, "author"], *([f"Sentence {n}.", "a", "b"] for n in numbers))
    changed = table(eng_Latn=[f"Sentence {n}!" for n in numbers])
    with CaptureQueriesContext(connection) as queries:
        import_work(OPERATOR, campaign.project, files(work))
        with compare(campaign.dataset, changed) as comparison:
            import_version(OPERATOR, comparison)
    assert campaign.project.revisions.count() == 2 * len(numbers)
    for_a_page = re.compile(r'(SELECT|UPDATE) .*"(segment_id|id)" IN \(\d')
    with connection.cursor() as cursor:
        for sql in filter(for_a_page.match, [query["sql"] for query in queries]):
            plan = cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall()
            assert not re.search(r"\((project|dataset|event)_id=\?\)", str(plan)), sql
