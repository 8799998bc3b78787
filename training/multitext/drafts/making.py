"""The job that makes drafts. The web process imports none of this."""

import time
from typing import Any

from multitext.drafts.actions.stock import store_drafts
from multitext.drafts.backlog import backlog_of
from multitext.drafts.queries import offering
from multitext.experiments.loading import model_of
from multitext.jobs.actions import Report, holding
from multitext.jobs.running import this_attempt
from multitext.languages.wording import worded_plural
from multitext.organizations.bulk import batches

BATCH = 50
MAX_SECONDS = 300
"""Then other chores get their turn, and beat orders the rest."""
MAX_SOURCE = 2_000
"""Characters. A longer text is no sentence, and a model would cut it short."""


def make_drafts(report: Report, slug: str) -> dict[str, Any]:
    """Each batch is stored as soon as it is made. A change of the settings ends the job."""
    own, made = offering().filter(project__slug=slug), 0
    drafting = own.first()
    if not (drafting and drafting.model):
        return {"drafts": made}
    if not (backlog := backlog_of(drafting, drafting.model, drafting.ahead)):
        return {"drafts": made}
    unchanged = own.filter(model=drafting.model, language=drafting.language)
    report(
        0,
        worded_plural(
            "Making {count} draft with {model}.",
            "Making {count} drafts with {model}.",
            len(backlog),
            model=drafting.model,
        ),
    )
    with model_of(drafting.model) as model:
        deadline = time.monotonic() + MAX_SECONDS
        for batch in batches(backlog, BATCH):
            sources = [each.source if len(each.source) <= MAX_SOURCE else "" for each in batch]
            texts = model.translate([each.strip() for each in sources], drafting.direction)
            with holding(this_attempt.get()):
                store_drafts(drafting, batch, texts)
            made += len(batch)
            report(made / len(backlog), "")
            if time.monotonic() > deadline or not unchanged.exists():
                break
    return {"drafts": made}
