from django.core.files.base import ContentFile
from django.utils import timezone

from multitext.engines.material import Direction
from multitext.experiments.models import COMPARE, Experiment
from multitext.experiments.outputs import Output
from multitext.experiments.storing import packed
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
    "model": "",
    "endpoint": "",
    "max_requests": None,
    "parent": "",
    "pretraining": [],
    "gpu": False,
    "max_minutes": 5,
}
TEST = {"test": "experiment:nko-model", **DIRECTION}
FIGURES = {"bleu": 1, "chrf++": 1, "ter": 1}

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
    (COORDINATOR, "GET", "comparisons/{comparison}/csv/", None),
    (COORDINATOR, "GET", "outputs/sources/", TEST),
    (COORDINATOR, "POST", "outputs/", {**TEST, "files": b"ji", "slug": "new", "encoding": "utf-8"}),
]


def fill(tenant):
    def done(**fields):
        return Job.objects.create(
            name=tenant.slug, state="done", finished_at=timezone.now(), **fields
        )

    output = Output(Direction(**DIRECTION), [tenant.slug], ["ߖߌ"], ["ߖߌ"])
    scores = {"use": "test", **DIRECTION, "segments": 1, "length_ratio": 1, **FIGURES}
    scores |= {"intervals": FIGURES, "signatures": dict.fromkeys(FIGURES, "")}
    table = {**DIRECTION, "scores": [scores | {"experiment": f"{tenant.slug}-model"}]}
    for name in ("baseline", "model"):
        experiment = Experiment.objects.create(
            slug=f"{tenant.slug}-{name}",
            job=done(arguments={"lane": "long"}),
            asked=plan(directions=[DIRECTION.values()]).as_json(),
            model=ContentFile(tenant.slug.encode(), "zip"),
            outputs=ContentFile(packed([output]).read(), "outputs"),
            scores=[scores],
        )
    experiment.points.create(curve="loss", step=1, value=1)
    comparison = done(function=COMPARE, result={"directions": [table]})
    return {"experiment": experiment.slug, "comparison": comparison.pk}
