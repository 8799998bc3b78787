"""From the interface's strings, through a project, to a catalog that the pages use."""

import gettext
import io

import pytest
from babel.messages.pofile import read_po
from click.testing import CliRunner
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from multitext.datasets.queries import dataset_named, table_of
from multitext.errors import RefusalError
from multitext.organizations.actions.members import add_member, qualify
from multitext.organizations.permissions import OPERATOR
from multitext.site.cli.interface import interface
from multitext.web.interface import catalogs
from multitext.web.interface.actions import load_interface
from multitext.web.interface.contribution import Contribution
from multitext.web.interface.placeholders import mismatch
from multitext.web.interface.plurals import plurals_of
from multitext.workflows.actions.projects import create_project
from multitext.workflows.sync.exchange import sync
from scripts import messages
from tests.campaign import Campaign, action

SHIPPED = """
msgid ""
msgstr ""
"Language: fr\\n"
"Plural-Forms: nplurals=2; plural=(n > 1);\\n"
"Content-Type: text/plain; charset=utf-8\\n"

#: web/login.html
msgid "Sign in"
msgstr "Connexion"

msgctxt "no language"
msgid "None"
msgstr "Aucune"

msgid "None"
msgstr "Rien"

msgid "Hello, <b>%(name)s</b>\\n"
msgstr "Bonjour, <b>%(name)s</b>\\n"

msgid "One day"
msgid_plural "%(count)s days"
msgstr[0] "%(count)s jour"
msgstr[1] "%(count)s jours"
"""


@pytest.fixture
def few_strings(tmp_path, monkeypatch, in_scope):
    """A catalog with one string of each kind stands in for the shipped ones."""
    folder = tmp_path / "shipped"
    (folder / "fr/LC_MESSAGES").mkdir(parents=True)
    (folder / "fr/LC_MESSAGES/django.po").write_text(SHIPPED, encoding="utf-8")
    (folder / "borrowed.pot").write_text('msgid "This field is required."\nmsgstr ""\n')
    monkeypatch.setattr(catalogs, "LOCALES", folder)
    catalogs.shipped.cache_clear()
    yield
    catalogs.shipped.cache_clear()


def translated(target, texts, **options):
    """A project whose first segments have been through all their rounds."""
    dataset = load_interface(OPERATOR, "pages", target, **options)
    project = create_project(
        OPERATOR, "pages", dataset, target, grace_seconds=0, last_position=len(texts)
    )
    team = [add_member(OPERATOR, name) for name in ("awa", "binta", "cheick")]
    for level, member in enumerate(team):
        qualify(OPERATOR, member, target, verifier_level=level)
    for member in team:
        leases = sync(member, [], []).leases
        done = [action("submit", each, texts[each.assignment.position - 1]) for each in leases]
        sync(member, done, [])
    return project


def compiled(content, tmp_path):
    (path := tmp_path / "django.po").write_bytes(content)
    return messages.compiled(path)


POLISH = ["Wejdź", "Żaden", "Nic", "Witaj, <b>%(name)s</b>"]
POLISH += ["%(count)s dzień", "%(count)s doby", "%(count)s dni"]


def test_each_plural_form_of_the_target_is_a_segment_beside_the_sources_own(few_strings):
    table = table_of(load_interface(OPERATOR, "pages", "pol_Latn"))
    assert table.columns == ["eng_Latn", "fra_Latn"]
    assert [(*row.texts, row.metadata.get("title")) for row in table.rows] == [
        ("Sign in", "Connexion", "login"),
        ("None", "Aucune", "no language"),
        ("None", "Rien", None),
        ("Hello, <b>%(name)s</b>", "Bonjour, <b>%(name)s</b>", None),
        ("%(count)s days", "%(count)s jour", "n = 1"),
        ("%(count)s days", "%(count)s jours", "n = 2, 3, 4, 22, …"),
        ("%(count)s days", "%(count)s jours", "n = 5, 6, 7, 8, …"),
    ]


def test_the_exported_file_compiles_and_the_pages_use_it(few_strings, client, settings, tmp_path):
    made = Contribution(translated("pol_Latn", POLISH))
    assert (made.locale, made.translated, made.strings, made.left_out) == ("pl", 5, 5, [])
    (folder := tmp_path / "locale/pl/LC_MESSAGES").mkdir(parents=True)
    (folder / "django.mo").write_bytes(compiled(made.content(), tmp_path))
    settings.LOCALE_PATHS = [tmp_path / "locale"]
    settings.LANGUAGES = [*settings.LANGUAGES, ("pl", "Polish")]

    assert "Wejdź" in client.get("/accounts/login/", headers={"Accept-Language": "pl"}).text
    with translation.override("pl"):
        assert translation.pgettext("no language", "None") == "Żaden"
        assert translation.gettext("Hello, <b>%(name)s</b>\n") == "Witaj, <b>%(name)s</b>\n"
        days = [translation.ngettext("One day", "%(count)s days", n) for n in (1, 22, 12)]
    assert days == POLISH[-3:]


def test_what_would_break_a_page_is_left_out_and_listed(
    few_strings, client, cast, api_as, tmp_path
):
    texts = ["<script>Wejdź", *POLISH[1:5], "%(liczba)s doby", POLISH[6]]
    translated("pol_Latn", texts)
    api, url = api_as(cast.coordinator), "/api/v1/orgs/nko/projects/pages/interface/"
    report = api.get(url).json()
    assert report["translated"] == 3
    assert [
        (each["position"], each["missing"], each["unexpected"]) for each in report["left_out"]
    ] == [
        (1, [], ["<script>"]),
        (6, ["%(count)s"], ["%(liczba)s"]),
    ]
    content = api.get(f"{url}po/").getvalue()
    assert b"# Left out: segment 6" in content
    used = gettext.GNUTranslations(io.BytesIO(compiled(content, tmp_path)))
    assert used.gettext("Sign in") == "Sign in"
    assert used.ngettext("One day", "%(count)s days", 1) == "One day"

    client.force_login(cast.coordinator.user)
    page = "/orgs/nko/projects/pages/settings/interface/"
    assert page in client.get("/orgs/nko/projects/pages/settings/").text
    shown = client.get(page).text
    assert "/projects/pages/segments/6/" in shown
    assert "&lt;script&gt;Wejdź" in shown
    assert "Żaden".encode() in client.get(page, {"download": 1}).getvalue()


def test_a_shipped_translation_stays_where_the_project_has_none(few_strings):
    made = Contribution(translated("fra_Latn", ["Entrer", "100 %"]))
    strings = [each.string for each in read_po(io.BytesIO(made.content())) if each.id]
    assert strings[:3] == ["Entrer", "Aucune", "Rien"]
    assert (made.translated, made.kept, len(made.left_out)) == (1, 4, 1)


def test_a_language_without_known_rules_names_one_that_has_the_same(few_strings):
    with pytest.raises(RefusalError, match="plural rules of mnk_Nkoo"):
        load_interface(OPERATOR, "pages", "mnk_Nkoo")
    content = Contribution(translated("mnk_Nkoo", ["ߒ"], plurals_like="nqo_Nkoo")).content()
    catalog = read_po(io.BytesIO(content))
    assert (catalog.locale_identifier, catalog.num_plurals) == ("mnk_Nkoo", 1)
    assert "This field is required." in catalog  # which Django cannot say in it


def test_a_string_that_a_later_version_has_dropped_is_named(few_strings):
    project = translated("pol_Latn", POLISH[:2])
    catalogs.catalog_files()["fr"].write_text(SHIPPED.replace("Sign in", "Enter"), encoding="utf-8")
    catalogs.shipped.cache_clear()
    made = Contribution(project)
    assert (made.unused, made.translated) == ([1], 1)


def test_another_dataset_or_target_is_refused(few_strings):
    with pytest.raises(RefusalError, match="does not hold"):
        Contribution(Campaign().project)
    dataset = load_interface(OPERATOR, "pages", "pol_Latn")
    with pytest.raises(RefusalError, match="loaded for pol_Latn"):
        Contribution(create_project(OPERATOR, "pages", dataset, "ces_Latn"))


def test_the_page_leads_on_to_a_project_in_that_language(few_strings, client, cast):
    client.force_login(cast.coordinator.user)
    page = client.post("/orgs/nko/interface/", {"slug": "pages", "target": "Polish"}, follow=True)
    assert 'name="target" value="pol_Latn"' in page.text


def test_the_commands_load_and_export(few_strings, tmp_path):
    def run(*arguments):
        return CliRunner().invoke(interface, arguments, catch_exceptions=False)

    run("load", "nko/czech", "--target", "ces_Latn")
    assert dataset_named("czech").provenance["target"] == "ces_Latn"
    translated("pol_Latn", ["Wejdź", "{Żaden"])
    result = run("export", "nko/pages", "--output", str(tmp_path / "pl.po"))
    assert "1 of 5 strings" in result.stderr
    assert "{Żaden" in result.stdout
    assert "Wejdź" in (tmp_path / "pl.po").read_text(encoding="utf-8")


def test_the_real_strings_load_and_come_back_as_the_shipped_catalog(in_scope):
    def strings(catalog):
        return {
            (each.context, each.id): each.string
            for each in catalog
            if each.id and catalogs.is_translated(each)
        }

    dataset = load_interface(OPERATOR, "pages", "arb_Arab")
    assert set(table_of(dataset).columns) >= {"eng_Latn", "arb_Arab", "fra_Latn", "nqo_Nkoo"}
    made = Contribution(create_project(OPERATOR, "pages", dataset, "arb_Arab", "correction"))
    assert made.locale == "ar"
    assert dataset.columns.get(language="eng_Latn").origin == "imported"
    assert dataset.columns.get(language="arb_Arab").origin == "machine"
    assert strings(read_po(io.BytesIO(made.content()))) == strings(catalogs.shipped("ar"))


@pytest.mark.parametrize(
    ("code", "forms"),
    [("nqo_Nkoo", 1), ("bam_Latn", 1), ("arb_Arab", 6), ("shi_Tfng", 3), ("vec_Latn", 3)],
)
def test_a_language_gets_its_own_plural_rules(code, forms):
    assert len(plurals_of(code).examples) == forms


@pytest.mark.parametrize(
    ("english", "text", "fault"),
    [
        ("%(a)s of <b>%(b)s</b>", "<b>%(b)s</b> / %(a)s", None),
        ("One<br>two", "Un<br>deux", None),
        ("{count} left", "{nombre}", (["{count}"], ["{nombre}"], [])),
        ("%(a)s", "%(a)s %", ([], ["%"], [])),
        ("%(a)s", "%(a)d", (["%(a)s"], ["%(a)d"], [])),
        ("{count}", "{count} }", ([], ["}"], [])),
        ("Search", 'Chercher "', ([], ['"'], [])),
        ("Search", "<img", ([], ["<"], [])),
        ("Search", "a\0b", ([], ["\0"], [])),
        (
            '<a href="%(url)s">x</a>',
            '<a href="/">x</a>',
            (['<a href="%(url)s">'], ['<a href="/">'], []),
        ),
        ("<b>x</b>", "</b>x<b>", ([], [], ["</b>", "<b>"])),
        ("%s: %d", "%d: %s", ([], [], ["%d", "%s"])),
    ],
)
def test_the_check_names_what_differs(english, text, fault):
    assert mismatch(english, text) == fault


@given(st.lists(st.sampled_from([*"%(){}sd a", "%%"]), max_size=3).map("".join), st.booleans())
def test_what_passes_the_check_can_be_filled(noise, is_before):
    for english, fill in [
        ("%(n)s", lambda text: text % {"n": 7}),
        ("{n}", lambda text: text.format(n=7)),
    ]:
        text = noise + english if is_before else english + noise
        assert mismatch(english, text) or "7" in fill(text)
