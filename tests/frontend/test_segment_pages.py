"""A coordinator's pages on segments, and the audit log."""

import re
from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from multitext.oversight.actions import scans
from multitext.oversight.actions.segments import edit_segment
from multitext.oversight.queries import segments
from multitext.oversight.queries.scans import proposals_of
from multitext.workflows.models import Suggestion
from tests.campaign import action
from tests.jobs import run_waiting_jobs
from tests.oversight import Overseen

PAGES, AUDIT = "/orgs/nko/projects/seed/segments/", "/orgs/nko/audit/"


@pytest.fixture
def three(in_scope, client):
    campaign = Overseen(3)
    client.force_login(campaign.boss.user)
    return campaign


def busy_segment(campaign, position):
    lease = campaign.work("awa", "<b>a cat", position)
    campaign.send("awa", "submit", lease, "<b>a late cat")
    campaign.sync("awa", replace(action("comment", lease, "<b>Why?"), flag="question"))
    campaign.change(edit_segment, "<b>the cat", position=position)
    campaign.give_to("binta", position)


def test_every_page_escapes_text_and_makes_a_constant_number_of_queries(three, client):
    def queries():
        scanned = [three.scan("check"), three.scan("replace", find="<b>", replacement="<b><b>")]
        scanned.append(three.scan("undo", member="awa"))
        paths = ["", "?q=<b>&member=awa&state=leased&round=1&flagged=on&suggested=on", "1/"]
        paths += ["suggestions/", "replace/", "checks/", "undo/"]
        counts = []
        for url in [*(PAGES + p for p in [*paths, *(f"scans/{s.pk}/" for s in scanned)]), AUDIT]:
            with CaptureQueriesContext(connection) as captured:
                page = client.get(url)
            assert (page.status_code, "<b>" in page.text) == (200, False), url
            counts.append(len(captured))
        return counts

    busy_segment(three, 1)
    before = queries()
    for position in (2, 3):
        busy_segment(three, position)
    three.do("replace", find="cat", replacement="<b>")
    for position in (1, 2, 3):
        three.give_to("binta", position)
    assert queries() == before


def test_a_translator_finds_none_of_the_pages(three, client):
    client.force_login(three.join("fanta", level=3).user)
    urls = [AUDIT, *(PAGES + p for p in ["", "1/", "suggestions/", "replace/", "checks/", "undo/"])]
    assert {client.get(url).status_code for url in urls} == {404}


def test_a_bad_filter_is_told_and_a_long_search_goes_on_in_stretches(three, client, monkeypatch):
    for query in ["state=lost", "member=nobody", "q=U%2B0000", "round=99", f"event={'9' * 30}"]:
        assert "error" in client.get(f"{PAGES}?{query}").text, query
    monkeypatch.setattr(segments, "SEARCHED_AT_ONCE", 2)
    first, rest = (client.get(f"{PAGES}?q=sentence{after}").text for after in ("", "&after=2"))
    assert (first.count("<mark>Sentence</mark>"), "after=2" in first) == (2, True)
    assert (rest.count("<mark>Sentence</mark>"), "Search further" in rest) == (1, False)


def test_an_edit_of_a_text_that_has_changed_is_refused_and_not_lost(three, client):
    three.rounds_done("a cat")
    sent = {"change": "edit", "text": "my cat", "seen": three.standing().revision_id}
    three.work("binta", "a dog")
    refused = client.post(PAGES + "1/", sent)
    assert "changed meanwhile" in refused.text
    assert "my cat</textarea>" in refused.text
    assert "a <del>cat</del><ins>dog</ins>" in refused.text
    client.post(PAGES + "1/", {**sent, "seen": refused.context["refused"]["seen"].value()})
    assert three.standing().text == "my cat"


def test_a_segment_is_closed_reopened_reassigned_and_given_a_kept_text(three, client):
    def post(path, **data):
        sent = {"seen": three.standing().revision_id, **data}
        assert client.post(PAGES + path, sent, follow=True).redirect_chain
        return three.standing()

    busy_segment(three, 1)
    assert post("1/", change="close").state == "finished"
    assert post("1/", change="reopen", round=0).round == 0
    assert str(post("1/", change="reassign", member="awa").holder) == "awa"
    assert post(f"suggestions/{Suggestion.objects.get().pk}/", accept="").text == "<b>a late cat"
    log = client.get(AUDIT, {"action": "segment.reopen", "project": "seed", "member": "boss"})
    assert [str(event) for event in log.context["page"]] == ["Reopened segment 1 of seed"]


def test_a_proposal_unticked_on_an_earlier_page_is_left_out(three, client):
    for position in (1, 2, 3):
        three.change(edit_segment, "a cat", position=position)
    preview = client.post(PAGES + "replace/", {"find": " cat", "replacement": " dog"}, follow=True)
    url, scan = preview.request["PATH_INFO"], preview.context["scan"]
    first, second, third = (each.pk for each in proposals_of(scan))
    client.post(url, {"shown": [first, second], "ticked": [second], "page": 2})
    assert three.found(q="dog") == []
    done = client.post(url, {"shown": [third], "ticked": [third]}, follow=True).context["scan"]
    assert three.found(q="dog") == three.found(event=done.event_id) == [2, 3]
    undo = client.post(PAGES + "undo/", {"event": done.event_id}, follow=True)
    client.post(undo.request["PATH_INFO"])
    assert three.found(q="dog") == []


def test_checks_that_run_as_a_job_lead_on_to_their_counts_and_fixes(three, client, monkeypatch):
    three.rounds_done("ߒ، ߒ ߂")
    monkeypatch.setattr(scans, "AT_ONCE", 1)
    progress = client.post(PAGES + "checks/", follow=True).request["PATH_INFO"]
    assert "/jobs/" in progress
    run_waiting_jobs()
    faults = client.get(progress, follow=True).text
    assert "ߒ<mark>،</mark> ߒ ߂" in faults
    offered = re.findall(r'name="checks" value="(\w+)"[^>]*?( checked)?>', faults)
    assert offered == [("look_alike", " checked"), ("number", "")]
    monkeypatch.undo()
    fixes = client.post(PAGES + "checks/", {"fix": "", "checks": dict(offered).keys()}, follow=True)
    assert "ߒ<del>،</del><ins>߸</ins> ߒ <del>߂</del><ins>߁</ins>" in fixes.text
