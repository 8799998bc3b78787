import json
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from io import BytesIO
from zipfile import ZipFile

import pytest
from click.testing import CliRunner
from django.core.exceptions import ValidationError
from django.db import connection, transaction
from django.utils import translation

from multitext.archives.actions import save_archive
from multitext.datasets.actions import add_languages
from multitext.datasets.metadata import attach_metadata
from multitext.errors import RefusalError
from multitext.formats.table import Row
from multitext.organizations.actions.organizations import create_organization
from multitext.organizations.permissions import OPERATOR
from multitext.organizations.queries import member_named
from multitext.organizations.scopes import scope
from multitext.releases import entries
from multitext.releases.actions import choose_credit, create_release, draft_release
from multitext.releases.licences import allowed_by
from multitext.releases.models import Release
from multitext.releases.queries import table_of
from multitext.site.cli import main
from multitext.workflows.actions.projects import change_project
from multitext.workflows.actions.rewrites import Change, rewrite
from multitext.workflows.models import Revision
from tests.campaign import TARGET, Campaign, table
from tests.jobs import run_waiting_jobs
from tests.releases import SOURCE, TERMS, files_of, release, unzipped

TEAM = {"user-awa": 0, "user-binta": 1, "user-cheick": 2, "user-djibril": 3}
PAGE = "/orgs/nko/projects/seed/releases/"
API = "/api/v1/orgs/nko/projects/seed/releases/"


def half_done():
    """The first segment is finished after an edit. The second has only a draft."""
    campaign = Campaign(segments=2)
    campaign.team(**TEAM)
    campaign.submit("user-awa", "one")
    campaign.submit("user-awa", "a draft")
    for username in list(TEAM)[1:]:
        campaign.submit(username, "one more")
    return campaign


@pytest.fixture
def campaign(in_scope):
    return half_done()


def close_all(project, text):
    def decide(pk, past):
        return [Change(Revision.Origin.CLOSE, text, past.history, closes=True)]

    rewrite(project, project.dataset.segments.values_list("pk", flat=True), decide, None)


def test_it_holds_finished_work_only_in_aligned_lines(campaign):
    files = files_of(made := release(campaign.project))
    assert files["texts/eng_Latn"] == "Sentence 1.\nSentence 2.\n"
    assert files[f"texts/{TARGET}"] == "one more\n\n"
    assert [files[f"edits/{TARGET}.v{n}"] for n in (1, 2, 3, 4)] == [
        "one\n\n",
        *["one more\n\n"] * 3,
    ]
    assert list(map(json.loads, files["segments.jsonl"].splitlines())) == [
        {"id": "1", "finished": True, "reviews": 3},
        {"id": "2", "finished": False, "reviews": 0},
    ]
    assert "SPDX-License-Identifier: CC-BY-4.0" in files["LICENSE"]
    assert SOURCE in files["LICENSE"]
    assert made.card == files["README.md"]
    assert "Unfinished segments: 1." in made.card
    assert "| v1 to v2 | 1 | 5.00 | 0.00 |" in made.card
    assert f"| `{TARGET}` | 1 | 2 | 2 | 8 |" in made.card


def test_nobody_is_named_without_having_chosen(campaign):
    for username in TEAM:
        user = member_named(username).user
        user.name, user.email = "Account Name", f"{username}@example.org"
        user.save()
    change_project(OPERATOR, campaign.project, guidelines="We pay 1234 GNF.")
    attach_metadata(OPERATOR, campaign.dataset, [{"by": "user-awa", "title": "Rivers"}] * 2)
    choose_credit(member_named("user-binta"), "ߓߌ߲ߕߊ [x](y)")
    choose_credit(member_named("user-cheick"), "")
    choose_credit(campaign.join("user-idle"), "Did Nothing")
    files = files_of(release(campaign.project))
    everything = "".join([*files, *files.values()])
    for secret in ("user-", "@", "Account Name", "GNF", "Did Nothing"):
        assert secret not in everything
    assert "- Translation: 1 person not named" in files["README.md"]
    assert r"- Review: ߓߌ߲ߕߊ \[x\](y), and 2 people not named" in files["README.md"]
    assert '"title": "Rivers"' in files["segments.jsonl"]


def test_the_same_work_gives_the_same_bytes_and_a_draft_leaves_nothing(campaign):
    with draft_release(OPERATOR, campaign.project, "v1", TERMS) as archive:
        draft = archive.read_bytes()
    assert not Release.objects.exists()
    assert {each.date_time for each in ZipFile(BytesIO(draft)).infolist()} == {
        (1980, 1, 1, 0, 0, 0)
    }
    assert release(campaign.project).sha256 == sha256(draft).hexdigest()


def test_later_work_changes_only_the_next_release_which_inherits_the_answers(campaign):
    first = release(campaign.project)
    close_all(campaign.project, "fixed")
    second = create_release(OPERATOR, campaign.project, "v2", {"answers": {"funding": "None."}})
    assert list(table_of(first).rows) == [Row("1", ("Sentence 1.", "one more"))]
    assert [row.texts for row in table_of(second, [TARGET]).rows] == [("fixed",)] * 2
    assert second.answers == {"source": SOURCE, "funding": "None."}
    assert first.sha256 in second.card
    assert "closed before their last round | 1 |" in second.card
    assert "changed after their last round | 2 |" in second.card
    for change in (first.save, first.delete, Release.objects.all().delete):
        with pytest.raises(TypeError, match="immutable"):
            change()


def test_the_card_tells_of_machine_made_text_and_of_a_range(campaign):
    french = table(fra_Latn=["Un.", "Deux."])
    add_languages(OPERATOR, campaign.dataset, french, origins={"fra_Latn": "machine"})
    change_project(OPERATOR, campaign.project, last_position=1)
    made = release(campaign.project, sources=["eng_Latn"])
    assert "`fra_Latn` is machine" in made.card
    assert "only the segments 1 to 1" in made.card
    assert "texts/fra_Latn" not in files_of(made)
    with pytest.raises(RefusalError, match="has no fra_Latn"):
        table_of(made, ["fra_Latn"])


def test_the_card_of_a_corrected_machine_text_says_so_first(in_scope):
    project = Campaign(workflow="correction").project
    project.dataset.columns.filter(language=TARGET).update(origin="machine")
    close_all(project, "one")
    card = release(project).card
    assert "post-edited machine output" in card.partition("## License")[0]
    assert "No machine drafts" not in card


def test_a_correction_starts_its_log_with_the_existing_translation(in_scope):
    campaign = Campaign(workflow="correction", spot_check_percent=0)
    campaign.join("awa", level=1)
    campaign.send("awa", "submit", campaign.leases("awa")[0], "New.", error_types=["spelling"])
    files = files_of(release(campaign.project))
    assert (files[f"edits/{TARGET}.v1"], files[f"texts/{TARGET}"]) == ("Old 1.\n", "New.\n")
    for line in ("| spelling | 1 |", "imported | 0 |", "before their last round | 0 |"):
        assert line in files["README.md"]


def test_a_members_own_pair_appears_once_accepted_and_does_not_tell_who_brought_it(in_scope):
    campaign = Campaign(workflow="peer")
    campaign.team(awa=0, binta=0, cheick=0)
    for source in ("Mine.", "Unjudged."):
        pair = {"project": "seed", "language": "eng_Latn", "source": source}
        assert campaign.send("awa", "contribute", text="ߒ", **pair).status == "accepted"
    for username in ("binta", "cheick"):
        [lease] = [each for each in campaign.leases(username) if each.assignment.position == 2]
        campaign.send(username, "submit", lease, "ߒ")
    made = release(campaign.project)
    assert files_of(made)["texts/eng_Latn"] == "Sentence 1.\nMine.\n"
    assert [row.id for row in table_of(made).rows] == ["pair-2"]


@pytest.mark.parametrize(
    ("source", "allowed", "forbidden"),
    [
        ("CC-BY-SA-4.0", "CC-BY-SA-4.0", "CC-BY-NC-SA-4.0"),
        ("CC-BY-4.0", "CC-BY-SA-4.0", "CC0-1.0"),
        ("CC-BY-NC-4.0", "CC-BY-NC-SA-4.0", "CC-BY-4.0"),
    ],
)
def test_a_release_keeps_the_duties_of_its_source(source, allowed, forbidden):
    assert allowed in allowed_by(source)
    assert forbidden not in allowed_by(source)


def test_a_refusal_names_its_field_and_stores_nothing(campaign):
    release(campaign.project)
    for field, asked in [
        ("name", {"name": "V1"}),
        ("name", {"name": "../v2"}),
        ("licence", {"source_licence": "CC-BY-SA-4.0"}),
        ("sources", {"sources": [TARGET]}),
        ("source", {"answers": {"source": " "}}),
        ("answers", {"answers": {"colour": "Red."}}),
        ("maintenance", {"answers": {"maintenance": "Write to awa@example.org."}}),
    ]:
        with pytest.raises(ValidationError) as refusal:
            release(campaign.project, **{"name": "v2", **asked})
        assert list(refusal.value.message_dict) == [field]
    with pytest.raises(RefusalError, match="No segment is finished"):
        release(Campaign(slug="new").project)
    with pytest.raises(ValidationError, match="email"):
        choose_credit(member_named("user-awa"), "awa@example.org")
    assert Release.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_work_that_arrives_meanwhile_neither_waits_nor_gets_in(monkeypatch):
    organization = create_organization("nko")

    def work():
        with scope(organization.pk):
            close_all(campaign.project, "meanwhile")
        connection.close()

    def interrupted(*arguments, read=entries.versions_of):
        with ThreadPoolExecutor() as elsewhere:
            elsewhere.submit(work).result()
        return read(*arguments)

    monkeypatch.setattr(entries, "versions_of", interrupted)
    with scope(organization.pk):
        campaign = half_done()
        assert files_of(release(campaign.project))[f"texts/{TARGET}"] == "one more\n\n"
        assert campaign.exported()[0] == "meanwhile"


def test_the_owners_export_holds_it(campaign, tmp_path):
    made = release(campaign.project)
    save_archive(OPERATOR, tmp_path / "all.zip")
    with ZipFile(tmp_path / "all.zip") as archive:
        assert sha256(archive.read(f"files/{made.file.name}")).hexdigest() == made.sha256


def downloaded(response):
    return unzipped(BytesIO(b"".join(response.streaming_content)))


def test_the_pages_make_a_draft_then_a_release_and_offer_its_answers_again(campaign, cast, client):
    client.force_login(cast.coordinator.user)
    assert "user-awa" in client.get(f"{PAGE}new/").text  # has yet to choose a name
    form = {"name": "v1.0", "source": SOURCE, "source_licence": "CC-BY-4.0", "licence": "CC0-1.0"}
    assert "allows only" in client.post(f"{PAGE}new/", form).text
    form |= {"licence": "CC-BY-4.0", "sources": "eng_Latn"}
    job = client.post(f"{PAGE}new/", {**form, "draft": ""}).url
    run_waiting_jobs()
    draft = downloaded(client.get(f"{job}file/"))
    job = client.post(f"{PAGE}new/", form).url
    run_waiting_jobs()
    assert "v1.0" in client.get(job, follow=True).text
    assert downloaded(client.get(f"{PAGE}v1.0/file/")) == draft
    assert SOURCE in client.get(f"{PAGE}v1.0/card/").text
    assert SOURCE in client.get(f"{PAGE}new/").text


def test_the_api_takes_a_credit_and_makes_a_release(campaign, cast, api_as):
    awa, coordinator = api_as(member_named("user-awa")), api_as(cast.coordinator)
    credit = "/api/v1/orgs/nko/credit/"
    assert awa.get(credit).json() == {"name": "", "has_chosen": False}
    assert awa.put(credit, {"name": "Awa K."}, format="json").json()["has_chosen"]
    assert coordinator.post(API, {"name": "v1", **TERMS}, format="json").status_code == 202
    run_waiting_jobs()
    assert "- Translation: Awa K.\n" in coordinator.get(f"{API}v1/").json()["card"]
    assert downloaded(coordinator.get(f"{API}v1/file/"))["texts/eng_Latn"]


def test_the_commands_make_list_and_download_one(campaign, tmp_path):
    def run(line):
        return CliRunner().invoke(main, ["release", *line.split()], catch_exceptions=False).stdout

    bare = CliRunner().invoke(main, ["release", "create", "nko/seed", "v1"])
    assert "needs --licence and --source-licence" in bare.stderr
    create = "create nko/seed v1 --licence CC0-1.0 --source-licence own --answer source Ours."
    run(f"{create} --draft {tmp_path / 'draft.zip'}")
    checksum = run(create).strip()
    run(f"download nko/seed v1 --output {tmp_path / 'v1.zip'}")
    assert [sha256(each.read_bytes()).hexdigest() for each in tmp_path.glob("*.zip")] == [
        checksum
    ] * 2
    assert json.loads(run("list nko/seed --json"))[0]["sha256"] == checksum
    assert json.loads(run("questions nko/seed --json"))[0]["answer"] == "Ours."


def test_a_release_is_english_whatever_the_language_of_its_job(campaign):
    published = []
    for language in ("en", "fr"):
        with translation.override(language), transaction.atomic():
            published.append(files_of(release(campaign.project)))
            transaction.set_rollback(True)
    assert published[0] == published[1]
