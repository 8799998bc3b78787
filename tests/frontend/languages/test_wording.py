"""What the packages without Django say, and what jobs say, reaches a page in its language."""

import ast
import re
from decimal import Decimal

import pytest
from babel.numbers import format_decimal
from django.utils import translation
from django.utils.translation import trans_real

from multitext.accounts.actions import choose_language
from multitext.datasets.queries import dataset_named
from multitext.errors import RefusalError
from multitext.formats.reading import read
from multitext.formats.table import KeptAsMetadata
from multitext.jobs import actions
from multitext.jobs.running import start
from multitext.jobs.titles import Title
from multitext.languages.wording import counted, grouped, worded_plural
from multitext.organizations.actions.members import add_member
from multitext.organizations.models import Event
from multitext.web.templatetags.changes import sentence
from multitext.web.templatetags.money import money
from scripts import messages
from tests.jobs import let_heartbeats_lapse, run_waiting_jobs
from tests.people import browser_of

REFUSALS = {"RefusalError", "ValidationError"}
WORDERS = {"worded": 1, "worded_plural": 2, "Title": 1}
"""With how many messages each takes."""
NOT_FOR_PAGES = re.compile(
    r"/(site|admin|api|serializers|commands)(/|\.py)|accounts/actions\.py"
    r"|engines/(claiming|llm/(destinations|environment))\.py"
)
FRENCH = {
    "Write {name}": "Écrire {name}",
    "There is no dataset named {slug}.": "Pas de {slug}.",
    "It ran out of memory.": "Plus de mémoire.",
    "Its worker stopped.": "Son exécutant s’est arrêté.",
    "{file} holds no segments.": "{file} est sans segment.",
    "{file} names one language, {language}. These columns are kept as metadata: {names}.": "Une.",
}


@pytest.fixture
def french(monkeypatch):
    """So that a better translation in the catalog breaks no test."""
    with translation.override("fr"):
        catalog = trans_real.catalog()
    monkeypatch.setattr(catalog, "gettext", lambda message: FRENCH.get(message, message))


def calls_in(code):
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Call) and node.args:
            yield getattr(node.func, "id", getattr(node.func, "attr", "")), node


@pytest.fixture(scope="module")
def calls():
    names = re.compile("|".join([*REFUSALS, *WORDERS]))
    return [
        (path.relative_to(messages.CHECKOUT).as_posix(), name, call)
        for path in messages.source_files()
        if path.suffix == ".py" and names.search(code := path.read_text(encoding="utf-8"))
        for name, call in calls_in(code)
    ]


def has_bare_words(node):
    """What a call returns is taken to be marked."""
    match node:
        case ast.Constant(str(text)):
            return bool(re.search(r"\w\w", text))
        case ast.JoinedStr(parts) | ast.Dict(_, parts) | ast.List(parts) | ast.BoolOp(_, parts):
            return any(map(has_bare_words, parts))
        case ast.BinOp(one, _, other) | ast.IfExp(_, one, other):
            return has_bare_words(one) or (
                not isinstance(other, ast.Dict) and has_bare_words(other)
            )
    return False


@pytest.mark.parametrize(
    ("argument", "is_bare"),
    [
        ('f"{name} is taken."', True),
        ('{"slug": "Taken."}', True),
        ('_("Yes") if ready else "No"', True),
        ('_("%(name)s is taken.") % {"name": "seed"}', False),
        ('f"{label}: {fault}"', False),
    ],
)
def test_the_scan_finds_an_unmarked_sentence(argument, is_bare):
    assert has_bare_words(ast.parse(argument, mode="eval").body) == is_bare


def test_no_refusal_that_a_page_can_show_is_unmarked(calls):
    assert [
        f"{path}:{call.lineno}"
        for path, name, call in calls
        if name in REFUSALS and not NOT_FOR_PAGES.search(path) and has_bare_words(call.args[0])
    ] == []


def test_a_message_is_given_each_of_its_values_and_names_no_option_of_a_command(calls):
    for path, name, call in calls:
        for message in call.args[: WORDERS.get(name, 0)]:
            assert not isinstance(message, ast.JoinedStr), (path, call.lineno)
            if isinstance(message, ast.Constant):
                given = {each.arg for each in call.keywords}
                given |= {"count"} if name == "worded_plural" else set()
                assert set(re.findall(r"{(.*?)}", message.value)) == given, (path, call.lineno)
                assert not re.search(r"(?<!\w)--\w", message.value), (path, call.lineno)


def test_a_file_is_refused_in_the_active_language_and_else_in_english(french, tmp_path):
    (path := tmp_path / "a.tmx").write_text("<tmx><body/></tmx>")
    with translation.override("fr"), pytest.raises(RefusalError, match=r"a\.tmx est sans segment"):
        read([path])
    with pytest.raises(RefusalError, match=r"a\.tmx holds no segments"):
        read([path])


def test_a_warning_about_metadata_is_known_in_any_language(french, tmp_path):
    (path := tmp_path / "a.csv").write_text("eng_Latn,url\nHello,example.org\n")
    with translation.override("fr"):
        (warning,) = read([path]).warnings
    assert warning == "Une."
    assert isinstance(warning, KeptAsMetadata)


def test_a_count_chooses_its_form():
    said = [worded_plural("{count} hen", "{count} hens", count) for count in (1, 2000)]
    assert said == [counted(1, "hen"), counted(2000, "hen")] == ["1 hen", "2,000 hens"]


@pytest.mark.parametrize("language", ["en", "ar", "nqo"])
def test_digits_are_grouped_as_cldr_says(language):
    amount = Decimal("1234567.25")
    with translation.override(language):
        assert grouped(107_250) == format_decimal(107_250, locale=language)
        assert f">{format_decimal(amount, locale=language)} USD<" in money(amount, "USD")


def seek(report, by):
    dataset_named("seed")


def exhaust(report, by):
    raise MemoryError


def test_a_job_runs_in_its_starters_language_and_is_named_in_each_readers(french, cast, in_scope):
    with translation.override("fr"):
        job = start(cast.owner, Title("Write {name}", name="seed"), f"{__name__}.exhaust", {})
    actions.claim_next()
    let_heartbeats_lapse()
    actions.recover_abandoned()
    run_waiting_jobs()

    choose_language(cast.owner.user, "fr")
    for member, title in ((cast.owner, "Écrire seed"), (cast.coordinator, "Write seed")):
        page = browser_of(member).get(f"/orgs/nko/jobs/{job.pk}/").text
        assert title in page
        assert "Son exécutant s’est arrêté." in page
        assert "Plus de mémoire." in page


def test_a_job_says_in_its_language_what_it_no_longer_finds(french, cast, in_scope):
    with translation.override("fr"):
        job = start(cast.owner, "Seek", f"{__name__}.seek", {})
    run_waiting_jobs()
    job.refresh_from_db()
    assert job.error == "Pas de seed."


def test_one_job_is_under_way_whatever_the_language_that_asks(french, cast, in_scope):
    def ask(language):
        with translation.override(language):
            return start(cast.owner, Title("Write {name}", name="seed"), "tests.jobs.lead_on", {})

    assert ask("fr") == ask("en")


def test_the_audit_log_translates_a_role(cast, in_scope):
    add_member(cast.owner, "fanta", role="owner")
    with translation.override("fr"):
        assert "<bdi>propriétaire</bdi>" in sentence(Event.objects.latest("pk"))
