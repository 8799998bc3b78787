from django.db import models
from django.db.models.functions import Now
from django.utils.translation import gettext_lazy as _

from multitext.organizations.fields import LanguageField
from multitext.organizations.models import Member
from multitext.organizations.tenancy import TenantModel

MAX_TERM_LENGTH = 200
MAX_NOTE_LENGTH = 1_000
MAX_DISCOURAGED = 20
MAX_PENDING = 100
"""Proposals of one member that wait for a coordinator."""
MAX_ENTRIES = 250_000
"""Lines in one import."""


class Dictionary(TenantModel):
    """The entries that one import added. It is hidden until the import has finished."""

    name = models.CharField(max_length=200)
    source_language = LanguageField()
    target_language = LanguageField()
    entry_count = models.PositiveIntegerField(editable=False, help_text="When it was imported.")
    digest = models.CharField(max_length=64, editable=False)
    is_visible = models.BooleanField(default=False, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "dictionaries"
        constraints = [
            models.UniqueConstraint(
                fields=["organization", "source_language", "target_language", "digest"],
                condition=models.Q(is_visible=True),
                name="one_dictionary_per_content",
            )
        ]

    def __str__(self) -> str:
        return self.name


class Status(models.TextChoices):
    PROPOSED = "proposed"
    APPROVED = "approved"
    REJECTED = "rejected"


class Term(TenantModel):
    """A translation that the team has proposed or agreed on, or an entry of a dictionary."""

    source_language = LanguageField()
    target_language = LanguageField()
    source = models.CharField(max_length=MAX_TERM_LENGTH)
    target = models.CharField(max_length=MAX_TERM_LENGTH)
    note = models.CharField(max_length=MAX_NOTE_LENGTH, blank=True)
    discouraged = models.JSONField(default=list, blank=True, help_text="Translations to avoid.")
    status = models.CharField(max_length=16, choices=Status, default=Status.PROPOSED)
    proposed_by = models.ForeignKey(
        Member, on_delete=models.PROTECT, null=True, blank=True, related_name="+"
    )
    dictionary = models.ForeignKey(
        Dictionary, on_delete=models.CASCADE, null=True, blank=True, related_name="entries"
    )
    searchable = models.TextField(editable=False, help_text="The words of both sides, folded.")
    created_at = models.DateTimeField(db_default=Now(), editable=False)

    class Meta:
        indexes = [models.Index(fields=["organization", "status"], name="terms_by_status")]
        constraints = [
            models.UniqueConstraint(
                fields=["organization", "source_language", "target_language", "source", "target"],
                condition=models.Q(dictionary=None),
                name="one_term_per_translation",
                violation_error_message=_("The glossary already has this term and translation."),
            ),
            models.CheckConstraint(
                condition=models.Q(status__in=Status.values), name="known_term_status"
            ),
        ]

    def __str__(self) -> str:
        return self.source

    @property
    def required(self) -> bool:
        """Whether a translation without it gets a warning. A dictionary only helps."""
        return self.dictionary_id is None and self.status == Status.APPROVED


class Pattern(TenantModel):
    """Words by which an approved term is found in a text. It is derived from the term."""

    term = models.ForeignKey(Term, on_delete=models.CASCADE, related_name="patterns")
    source_language = LanguageField(help_text="Of the text. A dictionary is read both ways.")
    target_language = LanguageField()
    key = models.TextField(help_text="The longest of the words, which few other patterns have.")
    words = models.TextField(help_text="Folded or stemmed, between spaces.")

    class Meta:
        indexes = [
            models.Index(
                fields=["organization", "source_language", "target_language", "key"],
                name="patterns_by_key",
            )
        ]

    def __str__(self) -> str:
        return self.words
