"""The steps are walked as a browser does: each page's own form is sent on."""

import pytest
from lxml import html

from multitext.datasets.actions import import_dataset
from multitext.organizations.actions.members import add_member, change_member, qualify
from multitext.organizations.models import Qualification
from multitext.organizations.permissions import OPERATOR
from multitext.workflows.actions import lineups
from multitext.workflows.models import Project
from multitext.workflows.queries import team_of
from tests.campaign import TARGET, sentences, table
from tests.jobs import run_waiting_jobs

NEW = "/orgs/nko/new-project/"


class Visitor:
    def __init__(self, client, url):
        self.client, self.response = client, client.get(url)

    @property
    def page(self):
        return html.fromstring(self.response.text).get_element_by_id("main")

    @property
    def step(self):
        return self.page.xpath("//*[@aria-current='step']")[0].text

    def press(self, label, **typed):
        (form,) = self.page.forms
        (button,) = form.xpath(".//button[text()=$label]", label=label)
        sent = {button.get("name"): [button.get("value", "")]}
        for name, value in form.form_values():
            sent.setdefault(name, []).append(value)
        sent = {name: value for name, value in (sent | typed).items() if value is not None}
        self.response = self.client.post(form.action, sent, follow=True)
        return self

    def reach(self, step):
        while self.step != step:
            self.press("Continue", **({"target": TARGET} if self.step == "Language" else {}))
        return self

    def says(self, words):
        return words in self.page.text_content()


@pytest.fixture
def visit(client, cast, in_scope):
    import_dataset(OPERATOR, "seed", table(eng_Latn=sentences(3)))
    client.force_login(cast.coordinator.user)
    return lambda query="?dataset=seed": Visitor(client, NEW + query)


def qualified(username, level):
    member = add_member(OPERATOR, username)
    qualify(OPERATOR, member, TARGET, verifier_level=level)
    return member


def part(member, value):
    return {f"member-{member.pk}": value}


def test_five_steps_make_a_project_with_its_team_and_nothing_before_the_last(visit, cast):
    left_out = qualified("awa", 2)
    visitor = visit("").press("Continue", dataset="seed").press("Continue", target="Nko")
    visitor.press("Continue", workflow="peer", edit_limit="2", accepts_pairs=None, passes="junk")
    visitor.press(
        "Continue", is_open=None, **part(cast.translator, "reviews-3"), **part(left_out, "out")
    )
    assert (Project.objects.count(), Qualification.objects.count()) == (0, 1)
    visitor.press("Create the project", guidelines="Mark tones.\r\nKeep names.")

    project = Project.objects.get()
    assert visitor.response.request["PATH_INFO"] == "/orgs/nko/projects/seed-nqo/"
    assert (project.target, project.workflow, project.edit_limit) == (TARGET, "peer", 2)
    assert (project.accepts_pairs, project.guidelines) == (False, "Mark tones.\nKeep names.")
    assert (project.has_team, list(team_of(project))) == (True, [cast.translator])
    skills = cast.translator.qualifications.get()
    assert (skills.verifier_level, skills.translates) == (3, False)
    assert project.assignments.count() == 3


def test_the_defaults_make_a_project_that_is_open_to_those_invited_later(visit):
    visit().reach("Guidelines").press("Create the project")
    project = Project.objects.get()
    assert (project.workflow, project.has_team, project.is_active) == ("copyedit", False, True)


def test_a_large_dataset_is_opened_by_a_worker(visit, monkeypatch):
    monkeypatch.setattr(lineups, "FEW_SEGMENTS", 2)
    visit().reach("Guidelines").press("Create the project")
    assert not Project.objects.exists()
    run_waiting_jobs()
    assert Project.objects.get().assignments.count() == 3


def test_a_link_chooses_the_dataset_and_nothing_else(visit):
    assert visit().step == "Language"
    assert visit("?dataset=gone").step == visit("?dataset=%00").step == "Dataset"
    assert visit(f"?dataset=seed&target={TARGET}&answered=language").step == "Language"


def test_going_back_keeps_the_answers(visit):
    visitor = visit().reach("Workflow").press("Continue", workflow="peer").reach("Guidelines")
    visitor.press("Back", guidelines="Mark tones.").press("Back").press("Back")
    assert visitor.step == "Language"
    visitor.reach("Guidelines").press("Create the project")
    assert Project.objects.values_list("workflow", "guidelines").get() == ("peer", "Mark tones.")


@pytest.mark.parametrize(
    ("typed", "code"),
    [("Bambara", "bam_Latn"), ("français", "fra_Latn"), ("mnk_nkoo", "mnk_Nkoo")],
)
def test_a_language_is_given_by_name_or_code(visit, typed, code):
    visitor = visit()
    assert visitor.page.xpath("//datalist/option[@value='nqo_Nkoo']")
    assert visitor.press("Continue", target=typed).says(code)


@pytest.mark.parametrize(
    ("step", "typed", "message"),
    [
        ("Language", {"target": "Elvish"}, "Unknown name"),
        ("Language", {"target": "English"}, "no other language"),
        ("Workflow", {"workflow": "correction"}, "no text in this language"),
        ("Workflow", {"workflow": "peer", "edit_limit": "9"}, "less than or equal to 4"),
        ("Team", {"is_open": None}, "at least one member"),
    ],
)
def test_a_bad_answer_is_explained_at_its_own_step(visit, step, typed, message):
    visitor = visit().reach(step).press("Continue", **typed)
    assert visitor.step == step
    assert message in visitor.page.find_class("errorlist")[0].text_content()


def test_a_taken_short_name_is_refused(visit):
    visit().reach("Guidelines").press("Create the project")
    assert visit().reach("Guidelines").press("Create the project").says("Another project has")


def test_the_team_step_says_whether_the_chosen_team_can_finish(visit):
    *_, senior = (qualified(name, level) for level, name in enumerate(["a", "b", "c", "d"]))
    visitor = visit().reach("Team")
    assert visitor.says("can finish every segment")
    assert visitor.press("Check the team", **part(senior, "translates-2")).says("keep changing")
    change_member(OPERATOR, senior, is_away=True)
    assert visitor.press("Check the team", **part(senior, "translates-3")).says("keep changing")


def test_nobody_is_left_out_of_a_project_that_is_open_to_all(visit):
    awa = qualified("awa", 1)
    assert visit().reach("Team").press("Continue", **part(awa, "out")).says("To leave out awa")


def test_a_coordinator_cannot_set_an_owners_level(visit, cast):
    assert visit().reach("Team").press("Continue", **part(cast.owner, "reviews-3")).step == "Team"


def test_a_translator_finds_no_such_page(client, cast):
    client.force_login(cast.translator.user)
    assert client.get(NEW).status_code == 404
