"""A member's leases as a spreadsheet."""

import csv
import io

import openpyxl
import pytest

from multitext.errors import RefusalError
from multitext.formats.sources import Source
from multitext.handover.spreadsheets.returning import return_sheet
from multitext.handover.spreadsheets.taking import take_sheet
from multitext.organizations.queries import member_named
from multitext.workflows.models import Comment, Revision, Suggestion
from tests.campaign import Campaign

TEXT = "nqo_Nkoo__text"


@pytest.fixture
def seed(in_scope):
    campaign = Campaign(segments=4, grace_seconds=0)
    campaign.team(awa=0, binta=1)
    return campaign


def take(username):
    content = take_sheet(member_named(username), "csv").decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(content)))


def give(username, rows, *changes):
    text = io.StringIO()
    writer = csv.DictWriter(text, rows[0], delimiter=";")
    writer.writeheader()
    writer.writerows(row | change for row, change in zip(rows, changes, strict=False))
    source = Source("work.csv", lambda: io.BytesIO(text.getvalue().encode()))
    return return_sheet(member_named(username), source)


def statuses(results):
    return [each.status for each in results]


def test_returning_a_sheet_twice_stores_nothing_twice(seed):
    rows = take("awa")
    changes = [{TEXT: "one", "comment": "Hard."}, {}, {"mark": "Skip"}, {"mark": "ok"}]
    for is_repeat in (False, True):
        results = give("awa", rows, *changes)
        assert statuses(results) == ["accepted", "untouched", "skipped", "rejected"]
        assert results[0].is_repeat == is_repeat
    assert (Revision.objects.get().text, Comment.objects.get().text) == ("one", "Hard.")


def test_a_corrected_row_amends_and_is_no_more_work(seed):
    rows = take("awa")
    seed.project.grace_seconds = 60
    seed.project.save()
    give("awa", rows, {TEXT: "on"})
    assert statuses(give("awa", rows, {TEXT: "one"})) == ["accepted"]
    assert Revision.objects.get(is_amendment=True).text == "one"


def test_a_review_counts_only_if_it_is_changed_or_marked(seed):
    give("awa", take("awa"), *({TEXT: text} for text in ("'=1", "two", "three", "four")))
    results = give("binta", take("binta"), {}, {"mark": "OK"}, {TEXT: "3"}, {"mark": "no"})
    assert statuses(results) == ["untouched", "accepted", "accepted", "rejected"]
    reviews = Revision.objects.filter(round=1).order_by("pk")
    assert [(each.text, each.history[-1] == "*") for each in reviews] == [
        ("two", False),
        ("3", True),
    ]


def test_a_late_row_is_kept_and_a_strangers_is_rejected(seed, clock):
    rows = take("awa")
    assert statuses(give("binta", rows, {TEXT: "stolen"})) == ["rejected"]
    clock.advance(days=2)
    seed.leases("binta")
    assert statuses(give("awa", rows, {TEXT: "late"})) == ["kept"]
    assert Suggestion.objects.get().text == "late"


def test_a_workbook_comes_back_from_another_program(seed):
    book = openpyxl.load_workbook(io.BytesIO(take_sheet(member_named("awa"), "xlsx")))
    column = [cell.value for cell in book.active[1]].index(TEXT) + 1
    book.active.cell(2, column, "ߒߞߏ")
    book.active.cell(3, column, "#N/A")
    book.save(saved := io.BytesIO())
    results = return_sheet(
        member_named("awa"), Source("a.xlsx", lambda: io.BytesIO(saved.getvalue()))
    )
    assert statuses(results) == ["accepted", "rejected", "untouched", "untouched"]
    assert [each.text for each in Revision.objects.all()] == ["ߒߞߏ"]


def test_a_sheet_whose_assignments_are_spoilt_stores_nothing(seed):
    rows = take("awa")
    with pytest.raises(RefusalError, match=r"line 3 of work\.csv"):
        give("awa", rows, {TEXT: "one"}, {"assignment": rows[0]["assignment"]})
    assert not Revision.objects.exists()
