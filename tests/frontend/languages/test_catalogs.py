"""The catalogs keep up with the source. After changing a string, run `make messages`."""

import gettext
import io
import re
import unicodedata
from html.parser import HTMLParser

import pytest
import regex
from django.conf import settings
from django.template.base import Lexer, TokenType
from django.utils import translation

from multitext.web.interface import catalogs
from multitext.web.interface.placeholders import mismatch
from scripts import messages

TRANSLATED = [code for code, _ in settings.LANGUAGES if code != "en"]
PARTIAL = {"nqo"}
PAGES = "web/templates/web/"
COORDINATORS_FILES = [
    r"organizations/actions/(accounts|invitations|members|passwords|tokens)\.py",
    r"organizations/templates/admin/",
    r"(archives|conventions|experiments|oversight|preparation|reports|volunteers)/",
    r"(corpus|datasets|drafts|engines|outside|spotchecks|synthesis)/",
    r"formats/(detection|friallel|ids|joining|jsonl|lines|markup|metadata|objects|options)\.py",
    r"formats/(output|parquet|reading|records|registry|tabular|tagging)\.py",
    r"glossary/(actions/dictionaries|entries)\.py",
    r"handover/(exports\.py|(imports|uploads|versions)/)",
    r"jobs/(actions|runner|running)\.py",
    r"languages/(filenames|wording)\.py",
    r"payroll/(actions/|(accounts|money)\.py)",
    r"releases/(actions|building|licences|planning|queries|questions)\.py",
    r"workflows/actions/(comments|error_types|lineups|projects|releases|teams)\.py",
    r"workflows/models/(assignments|projects)\.py",
    r"site/demo/",
    r"web/(interface/|steps\.py|templatetags/(experiments|tools)\.py|(forms|views)/projects/)",
    r"web/forms/(audit|conventions|datasets|experiments|languages|payroll|scans|segments)\.py",
    r"web/forms/(comparing|directions|drafts|fields|spotchecks|systems|trials|uploads)\.py",
    r"web/views/(analysis|conventions|datasets|error_types|experiments|segments|team)\.py",
    r"web/views/organizations\.py",
    r"web/views/payroll/(months|rates|verdicts)\.py",
    rf"{PAGES}(audit|conventions|error_types|next_steps|outside|setup)\.html",
    rf"{PAGES}(datasets|drafts|experiments|projects|segments|spotchecks|tools)/",
    rf"{PAGES}glossary/(dictionaries|edit)\.html",
    rf"{PAGES}handover/(files|preview)\.html",
    rf"{PAGES}payroll/(batch|batches|close|decided|delete_rate|export|late|month|nav)\.html",
    rf"{PAGES}payroll/(overview|rates|tick_all|verdict|warnings)\.html",
    rf"{PAGES}people/(invite|invited|languages|member|password_link|settings|team)\.html",
    rf"{PAGES}people/volunteers\.html",
    rf"{PAGES}releases/(base|new|overview|release)\.html",
    rf"{PAGES}reports/(analysis|changes|columns|dashboard|holdups|members|status)\.html",
]
NOT_FOR_TRANSLATORS = re.compile(rf"/multitext/({'|'.join(COORDINATORS_FILES)})")
"""What a partial catalog may leave in English: only coordinators and operators see it.

A file that shows a translator even one string is not among them.
"""

WORD = regex.compile(r"\p{Letter}{2,}")

each_language = pytest.mark.parametrize("language", TRANSLATED)


@pytest.fixture(scope="module")
def marked():
    return messages.marked_messages()


def catalog_of(language):
    return catalogs.read(catalogs.catalog_files()[language])


def translations_in(language):
    """Each English text with its translation, or with one plural form of it."""
    return [
        (catalogs.forms_of(message.id)[-1], form)
        for message in catalog_of(language)
        if message.id and catalogs.is_translated(message)
        for form in catalogs.forms_of(message.string)
    ]


def test_each_offered_language_has_a_catalog():
    assert set(catalogs.catalog_files()) == set(TRANSLATED)


@each_language
def test_a_catalog_lists_what_the_source_says_and_nothing_else(language, marked):
    def listed(catalog):
        return {(each.context, each.id) for each in catalog if each.id}

    assert listed(catalog_of(language)) == listed(messages.template_for(language, marked))


@each_language
def test_no_translation_is_missing_or_fuzzy(language, marked):
    catalog = catalog_of(language)
    needed = [
        message
        for message in messages.template_for(language, marked)
        if any(
            language not in PARTIAL or not NOT_FOR_TRANSLATORS.search(path)
            for path, _ in message.locations
        )
    ]
    done = {(each.context, each.id) for each in catalog if each.id and catalogs.is_translated(each)}
    assert len(needed) > 200
    assert [each.id for each in needed if (each.context, each.id) not in done] == []


def test_a_singular_is_not_its_plural_over_again(marked):
    pairs = [message.id for message in marked if message.pluralizable]
    plural_noun = re.compile(r"({count}|%\(count\)s) \w+s\b")
    assert pairs
    assert [one for one, many in pairs if one == many or plural_noun.search(one)] == []


def test_no_percent_sign_in_a_message_with_braces_passes_for_a_placeholder(marked):
    assert [each.id for each in marked if each.python_format and "{" in str(each.id)] == []


def test_each_exemption_names_a_file_that_has_strings(marked):
    paths = "\n".join({path for message in marked for path, _ in message.locations})
    assert [each for each in COORDINATORS_FILES if not re.search(f"/multitext/{each}", paths)] == []


@each_language
def test_a_translation_keeps_its_placeholders_and_markup(language):
    for english, translated in translations_in(language):
        assert mismatch(english, translated) is None, english


@each_language
def test_a_plural_has_each_form_of_its_language(language):
    catalog = catalog_of(language)
    form_for = gettext.c2py(catalog.plural_expr)
    assert {form_for(number) for number in range(200)} == set(range(catalog.num_plurals))
    for message in catalog:
        if message.pluralizable:
            assert len(message.string) == catalog.num_plurals, message.id


@each_language
def test_the_compiled_catalog_is_current(language):
    def contents(compiled):
        texts = gettext.GNUTranslations(io.BytesIO(compiled))._catalog
        return {key: text for key, text in texts.items() if key}

    path = catalogs.catalog_files()[language]
    assert contents(path.with_suffix(".mo").read_bytes()) == contents(messages.compiled(path))


@pytest.mark.parametrize("language", ["ar", "nqo"])
def test_a_right_to_left_translation_starts_right_to_left(language):
    """Some elements take their direction from their first letter."""
    for english, translated in translations_in(language):
        kinds = (unicodedata.bidirectional(character) for character in translated)
        assert next(kind for kind in kinds if kind in ("L", "R", "AL")) != "L", english


def test_nko_is_written_with_its_own_comma_and_exclamation_mark():
    assert [text for _, text in translations_in("nqo") if set(text) & set(",،!?")] == []


def test_english_that_stays_in_a_right_to_left_page_keeps_its_order(tmp_path):
    path = tmp_path / "django.po"
    path.write_text(
        'msgid ""\nmsgstr "Language: nqo\\n"\n\nmsgid "Saved."\nmsgstr ""\n\n'
        '#, fuzzy\nmsgid "Sent."\nmsgstr "A guess"\n'
    )
    compiled = gettext.GNUTranslations(io.BytesIO(messages.compiled(path)))
    assert compiled.gettext("Saved.") == "\u2066Saved.\u2069"
    assert compiled.gettext("Sent.") == "\u2066Sent.\u2069"


def test_borrowed_strings_are_still_what_django_and_allauth_say():
    with translation.override("ru"):  # which only they translate, and never to the same word
        for message in list(catalogs.read(catalogs.LOCALES / "borrowed.pot"))[1:]:
            english = catalogs.forms_of(message.id)
            found = (
                translation.ngettext(*english, 2)
                if message.pluralizable
                else translation.gettext(*english)
            )
            assert found not in english


class Unmarked(HTMLParser):
    """The words that a template shows by itself, outside Django's tags."""

    SPOKEN = {"alt", "aria-label", "aria-description", "label", "placeholder", "title"}
    VERBATIM = {"pre", "script"}
    CLASS_NAMES = re.compile(r"{% block main_class %}.*?{% endblock %}")

    def __init__(self, template):
        super().__init__()
        self.words, self.is_verbatim = [], False
        is_marked = False
        for token in Lexer(self.CLASS_NAMES.sub("", template)).tokenize():
            if token.token_type == TokenType.BLOCK and "blocktranslate" in token.contents:
                is_marked = not token.contents.startswith("end")
            elif not is_marked:
                self.feed(token.contents if token.token_type == TokenType.TEXT else " ")
        self.close()

    def handle_starttag(self, tag, attrs):
        spoken = self.SPOKEN | ({"value"} if ("type", "submit") in attrs else set())
        for name, value in attrs:
            if name in spoken:
                self.handle_data(value)
        self.is_verbatim |= tag in self.VERBATIM

    def handle_endtag(self, tag):
        self.is_verbatim &= tag not in self.VERBATIM

    def handle_data(self, data):
        if not self.is_verbatim:
            self.words += [word for word in WORD.findall(data) if word != "multitext"]


def test_the_scan_finds_unmarked_text():
    template = '<p title="Tip">{% translate "Yes" %} no {{ name }}</p><pre>ls</pre>'
    assert Unmarked(template).words == ["Tip", "no"]


def test_no_template_shows_unmarked_text():
    templates = [path for path in messages.source_files() if path.suffix == ".html"]
    found = {path: Unmarked(path.read_text(encoding="utf-8")).words for path in templates}
    assert templates
    assert {path: words for path, words in found.items() if words} == {}


def test_no_script_writes_a_sentence_of_its_own():
    """Scripts take their words from the page's wording, which gettext has translated."""
    shown = r"(textContent|innerText|title|placeholder|ariaLabel) = |(alert|confirm|append)\("
    literal = re.compile(rf"""({shown})["'`][^"'`$]*[A-Za-z]{{2}}""")
    scripts = list(messages.CHECKOUT.glob("frontend/**/*.js"))
    assert scripts
    assert [path.name for path in scripts if literal.search(path.read_text("utf-8"))] == []
