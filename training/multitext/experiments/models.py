from functools import cached_property

import msgspec
from django.db import models

from multitext.experiments.plans import Plan
from multitext.jobs.files import storage_path
from multitext.jobs.models import Job
from multitext.organizations.tenancy import TenantModel

FILES = ("snapshot", "checkpoint", "model", "outputs")
# The jobs' functions. They are named by path, so that the web process never imports an engine.
TRAIN = f"{__package__}.training.job.train"
TRANSLATE = f"{__package__}.using.translate"
SCORE = f"{__package__}.using.score_upload"
COMPARE = f"{__package__}.using.compare"


class Experiment(TenantModel):
    """A training run and its model, or an uploaded output. Its job has its state and its log."""

    slug = models.SlugField(max_length=64, db_index=False)
    job = models.OneToOneField(Job, on_delete=models.PROTECT, related_name="+")
    asked = models.JSONField(help_text="Its recipe, directions, corpora and time limit.")
    counts = models.JSONField(
        default=list, blank=True, help_text="What each corpus gave, and what it lost."
    )
    samples = models.JSONField(
        default=list, blank=True, help_text="Dev sentences, with their latest outputs."
    )
    scores = models.JSONField(
        default=list, blank=True, help_text="On the test and dev data, by direction."
    )
    seconds = models.FloatField(default=0, help_text="Of training, up to its checkpoint or end.")
    snapshot = models.FileField(upload_to=storage_path, blank=True, help_text="Gzipped JSON.")
    checkpoint = models.FileField(upload_to=storage_path, blank=True, help_text="A zip.")
    model = models.FileField(upload_to=storage_path, blank=True, help_text="A zip.")
    outputs = models.FileField(
        upload_to=storage_path, blank=True, help_text="Of the test data, as gzipped JSON."
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["organization", "slug"], name="one_experiment_per_slug")
        ]

    def __str__(self) -> str:
        return self.slug

    @cached_property
    def plan(self) -> Plan:
        return msgspec.convert(self.asked, Plan)


class Point(TenantModel):
    """The value of one of an experiment's curves at one step."""

    experiment = models.ForeignKey(
        Experiment, on_delete=models.CASCADE, related_name="points", db_index=False
    )
    curve = models.CharField(max_length=64, help_text="Such as `loss` or `chrf++`.")
    step = models.PositiveIntegerField()
    value = models.FloatField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["experiment", "curve", "step"], name="one_point_per_step"
            )
        ]

    def __str__(self) -> str:
        return f"{self.curve} at {self.step}"
