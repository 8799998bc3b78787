from django.db import models

from multitext.organizations.fields import LanguageField
from multitext.organizations.tenancy import TenantModel

MAX_PHRASE_LENGTH = 200


class Lexicon(TenantModel):
    """What was learned from one language to another. It is hidden until all of it is stored."""

    source = LanguageField()
    target = LanguageField()
    material = models.PositiveIntegerField(help_text="How many segments there were to learn from.")
    is_visible = models.BooleanField(default=False, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["organization", "source", "target"],
                condition=models.Q(is_visible=True),
                name="one_lexicon_per_direction",
            )
        ]

    def __str__(self) -> str:
        return f"{self.source} to {self.target}"


class Phrase(TenantModel):
    """A word, or a few in a row, with its translations."""

    lexicon = models.ForeignKey(
        Lexicon, on_delete=models.CASCADE, related_name="phrases", db_index=False
    )
    key = models.CharField(max_length=MAX_PHRASE_LENGTH, help_text="Its words, without case.")
    translations = models.TextField(help_text="One a line, best first.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["lexicon", "key"], name="one_phrase_per_key")
        ]

    def __str__(self) -> str:
        return self.key


class Vocabulary(TenantModel):
    """A language's most frequent words."""

    language = LanguageField()
    words = models.JSONField(default=list, help_text="Most frequent first.")
    material = models.PositiveIntegerField(help_text="How many segments there were to learn from.")
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        verbose_name_plural = "vocabularies"
        constraints = [
            models.UniqueConstraint(
                fields=["organization", "language"], name="one_vocabulary_per_language"
            )
        ]

    def __str__(self) -> str:
        return str(self.language)
