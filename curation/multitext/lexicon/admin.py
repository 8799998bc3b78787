"""All of this is learned, and replaced at the next learning, so none can be edited."""

from django.contrib import admin

from multitext.lexicon.models import Lexicon, Phrase, Vocabulary
from multitext.organizations.admin.base import BaseAdmin
from multitext.organizations.admin.display import in_language, link_to
from multitext.organizations.admin.filters import BY_ORGANIZATION


@admin.register(Lexicon)
class LexiconAdmin(BaseAdmin[Lexicon]):
    joins = ["organization"]
    list_display = ["__str__", "organization", "material", "is_visible", "created_at"]
    list_filter = [BY_ORGANIZATION, "is_visible"]
    search_fields = ["=source", "=target"]
    search_help_text = "A language's code"
    fields = ["organization", "source", "target", "material", "is_visible", "created_at"]


@admin.display(description="translations")
def translations_in_full(phrase: Phrase) -> str:
    return in_language(phrase.translations.replace("\n", " · "), phrase.lexicon.target)


@admin.register(Phrase)
class PhraseAdmin(BaseAdmin[Phrase]):
    joins = ["lexicon"]
    list_display = ["key", translations_in_full, link_to("lexicon")]
    list_filter = [BY_ORGANIZATION]
    search_fields = ["key"]
    search_help_text = "Words of the source language"
    readonly_fields = fields = ["organization", "lexicon", "key", translations_in_full]


@admin.display(description="words")
def words_in_full(vocabulary: Vocabulary) -> str:
    return in_language(" ".join(vocabulary.words), vocabulary.language)


@admin.register(Vocabulary)
class VocabularyAdmin(BaseAdmin[Vocabulary]):
    joins = ["organization"]
    list_display = ["language", "organization", "material", "updated_at"]
    list_filter = [BY_ORGANIZATION]
    search_fields = ["=language"]
    search_help_text = "A language's code"
    readonly_fields = fields = ["organization", "language", "material", "updated_at", words_in_full]
