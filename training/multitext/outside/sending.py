"""The site's gateway. It looks at the switch and the budgets before every single request."""

from collections.abc import Collection
from contextlib import AbstractContextManager
from datetime import timedelta
from functools import partial

from django.db.models import F
from django.utils import timezone

from multitext.engines.llm.answers import Answer
from multitext.engines.llm.gateways import Gateway, check_budget, through
from multitext.engines.llm.settings import PromptSettings
from multitext.engines.recipes import Recipe
from multitext.errors import RefusalError
from multitext.jobs import actions as jobs
from multitext.jobs.running import this_attempt
from multitext.languages.wording import worded
from multitext.organizations.bulk import batches
from multitext.outside.checking import check_recipe
from multitext.outside.keys import destination_of, unseal
from multitext.outside.models import Account, Endpoint, Grant, StoredAnswer
from multitext.outside.queries import usable_grant

BATCH = 500


def permitted(recipe: Recipe, account: str) -> AbstractContextManager[None]:
    """In a job, let an LLM that is trained or loaded in this block send text, if an owner does."""
    check_recipe(recipe)
    return through(partial(SiteGateway, account))


class SiteGateway(Gateway):
    def __init__(self, account: str, settings: PromptSettings) -> None:
        self.job, self.budget = this_attempt.get(), settings.max_requests
        self.endpoint = usable_grant(settings.endpoint).endpoint
        self.destination = destination_of(self.endpoint, unseal(self.endpoint))
        self.account, _ = Account.objects.get_or_create(name=account)

    def require(self, requests: int) -> None:
        grant = usable_grant(self.endpoint.name)
        if grant.endpoint != self.endpoint:
            raise RefusalError(worded("The endpoint {grant} has been replaced.", grant=grant))
        self.account.refresh_from_db()
        check_budget(
            requests,
            self.budget - self.account.requests,
            worded("This model's budget is too small."),
            worded("Start another with a larger budget."),
        )
        check_budget(
            requests,
            grant.budget - grant.requests,
            worded("The organization's budget for {grant} is too small.", grant=grant),
            worded("The site's operator can raise it."),
        )

    def take_turn(self) -> float:
        with jobs.holding(self.job):
            # Jobs take turns on this lock, so no two spend the same last request.
            endpoints = Endpoint.objects.filter(pk=self.endpoint.pk)
            locked = list(endpoints.select_for_update(no_key=True))
            self.require(1)
            [endpoint], now = locked, timezone.now()
            if now < endpoint.next_turn_at:
                return (endpoint.next_turn_at - now).total_seconds()
            endpoints.update(next_turn_at=now + timedelta(minutes=1) / endpoint.per_minute)
            Grant.objects.filter(endpoint=endpoint).update(requests=F("requests") + 1)
            Account.objects.filter(pk=self.account.pk).update(requests=F("requests") + 1)
        return 0

    def answers(self, checksums: Collection[str]) -> dict[str, Answer]:
        return {
            each.checksum: Answer(each.outcome, each.text)
            for batch in batches(checksums, BATCH)
            for each in StoredAnswer.objects.filter(checksum__in=batch)
        }

    def keep(self, checksum: str, answer: Answer) -> None:
        StoredAnswer.objects.bulk_create(
            [StoredAnswer(checksum=checksum, **answer._asdict())],
            update_conflicts=True,
            unique_fields=["organization", "checksum"],
            update_fields=Answer._fields,
        )

    def say(self, message: str) -> None:
        self.job.refresh_from_db(fields=["progress"])
        jobs.report(self.job, self.job.progress, message)
