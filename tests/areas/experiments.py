from django.core.files.base import ContentFile
from django.utils import timezone

from multitext.experiments.models import COMPARE, Experiment
from multitext.jobs.models import Job
from tests.calls import COORDINATOR
from tests.campaign import TARGET
from tests.experiments import plan

ONE = "experiments/{experiment}/"
DIRECTION = {"source": "eng_Latn", "target": TARGET}
NEW = {
    "slug": "new",
    "directions": [DIRECTION],
    "corpora": [{"corpus": "project:nko-seed", "use": "train", "repeats": 2}],
    "recipe": "dictionary",
    "recipe_text": "",
    "gpu": False,
    "max_minutes": 5,
}

CALLS = [
    (COORDINATOR, "GET", "training/", None),
    (COORDINATOR, "GET", "experiments/", None),
    (COORDINATOR, "POST", "experiments/", NEW),
    (COORDINATOR, "GET", ONE, None),
    (COORDINATOR, "DELETE", ONE, None),
    (COORDINATOR, "POST", ONE + "cancel/", None),
    (COORDINATOR, "POST", ONE + "resume/", {"gpu": False}),
    (COORDINATOR, "GET", ONE + "model/", None),
    (COORDINATOR, "POST", ONE + "translate/", {"text": "Water.", "direction": DIRECTION}),
    (COORDINATOR, "POST", "comparisons/", {"experiments": ["nko-baseline", "nko-model"]}),
]


def fill(tenant):
    def done(**fields):
        return Job.objects.create(
            name=tenant.slug, state="done", finished_at=timezone.now(), **fields
        )

    for name in ("baseline", "model"):
        experiment = Experiment.objects.create(
            slug=f"{tenant.slug}-{name}",
            job=done(arguments={"lane": "long"}),
            asked=plan(directions=[DIRECTION.values()]).as_json(),
            model=ContentFile(tenant.slug.encode(), "zip"),
        )
    experiment.points.create(curve="loss", step=1, value=1)
    return {"experiment": experiment.slug, "comparison": done(function=COMPARE).pk}
