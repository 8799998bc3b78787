from django.db import models
from django.utils import timezone

from multitext.engines.llm.destinations import DEFAULT_CONCURRENCY, DEFAULT_PER_MINUTE, PROTOCOLS
from multitext.organizations.tenancy import TenantModel


class Endpoint(models.Model):
    """One LLM at one address, for the whole site. Owners agree to both, so neither changes."""

    name = models.SlugField(max_length=64, unique=True, help_text="What organizations call it.")
    protocol = models.CharField(
        max_length=16, choices=[(each, each) for each in PROTOCOLS], default=PROTOCOLS[0]
    )
    url = models.CharField(
        "address",
        max_length=500,
        help_text="For openai, it usually ends in /v1. For anthropic, it does not.",
    )
    model = models.CharField(max_length=200, help_text="As the provider names it.")
    sealed_key = models.TextField(blank=True, editable=False)
    per_minute = models.PositiveIntegerField(
        "requests a minute", default=DEFAULT_PER_MINUTE, help_text="For the whole site."
    )
    concurrency = models.PositiveSmallIntegerField(
        default=DEFAULT_CONCURRENCY, help_text="The requests that one job has under way at once."
    )
    next_turn_at = models.DateTimeField(default=timezone.now, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    @property
    def host(self) -> str:
        return self.url.split("/")[2]


class Grant(TenantModel):
    """An operator's offer of an endpoint to an organization, and its owner's switch."""

    endpoint = models.ForeignKey(Endpoint, on_delete=models.PROTECT, related_name="+")
    budget = models.PositiveIntegerField(help_text="The requests that it may make, in all.")
    requests = models.PositiveIntegerField(default=0, help_text="Those made, retries included.")
    is_on = models.BooleanField("turned on", default=False, help_text="By an owner.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["organization", "endpoint"], name="one_grant_each")
        ]

    def __str__(self) -> str:
        return str(self.endpoint)


class Account(TenantModel):
    """What one model has spent of its recipe's budget, over all its jobs and attempts."""

    name = models.CharField(max_length=100, help_text="Such as `experiment:7`.")
    requests = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["organization", "name"], name="one_account_per_name")
        ]

    def __str__(self) -> str:
        return self.name


class StoredAnswer(TenantModel):
    """What was paid for, so that the same prompt is not sent again."""

    checksum = models.CharField(max_length=64, help_text="Of the prompt and where it went.")
    outcome = models.CharField(max_length=16)
    text = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["organization", "checksum"], name="one_answer_per_prompt"
            )
        ]

    def __str__(self) -> str:
        return self.checksum[:12]
