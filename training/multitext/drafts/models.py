from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from multitext.engines.material import Direction
from multitext.experiments.models import Experiment
from multitext.jobs.models import Job
from multitext.organizations.fields import LanguageField
from multitext.organizations.tenancy import TenantModel
from multitext.workflows.models import Project

# The jobs' functions. They are named by path, so that the web process never imports an engine.
MAKE = f"{__package__}.making.make_drafts"
JUDGE = f"{__package__}.judging.judge"


class Drafting(TenantModel):
    """A project's model: whether its drafts are offered, and when it is trained again."""

    project = models.OneToOneField(Project, on_delete=models.CASCADE, related_name="+")
    model = models.ForeignKey(
        Experiment, on_delete=models.PROTECT, null=True, blank=True, related_name="+"
    )
    language = LanguageField(blank=True, help_text="The source that the model reads.")
    is_on = models.BooleanField(default=False, help_text="Translators are offered its drafts.")
    ahead = models.PositiveSmallIntegerField(
        default=1_000,
        validators=[MinValueValidator(10), MaxValueValidator(10_000)],
        help_text="How many waiting segments get a draft before anyone holds them.",
    )
    retrain_days = models.PositiveSmallIntegerField(
        default=0,
        validators=[MaxValueValidator(365)],
        help_text="The days between retrainings. 0 for none.",
    )
    retrain_segments = models.PositiveIntegerField(
        default=200,
        validators=[MinValueValidator(1), MaxValueValidator(1_000_000)],
        help_text="How many more segments must have been finished.",
    )
    job = models.ForeignKey(
        Job,
        on_delete=models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="The latest that makes drafts.",
    )

    def __str__(self) -> str:
        return str(self.project)

    @property
    def direction(self) -> Direction:
        return Direction(self.language, self.project.target)


class Retraining(TenantModel):
    """One attempt to better a project's model with the work that has been finished since."""

    class State(models.TextChoices):
        TRAINING = "training", _("Training")
        SCORING = "scoring", _("Scoring")
        SWITCHED = "switched", _("Switched")
        KEPT = "kept", _("Not switched")
        FAILED = "failed", _("Failed")

    project = models.ForeignKey(
        Project, on_delete=models.CASCADE, related_name="retrainings", db_index=False
    )
    number = models.PositiveIntegerField()
    state = models.CharField(max_length=16, choices=State, default=State.TRAINING)
    finished = models.PositiveIntegerField(help_text="The project's finished segments, then.")
    old_model = models.CharField(max_length=64)
    new_model = models.CharField(max_length=64, blank=True)
    experiment = models.ForeignKey(
        Experiment,
        on_delete=models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="The new model, for as long as it is kept.",
    )
    job = models.ForeignKey(
        Job,
        on_delete=models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="That trains the new model, and then the one that scores both.",
    )
    dev_segments = models.PositiveIntegerField(null=True, blank=True)
    old_score = models.FloatField(null=True, blank=True, help_text="chrF++ on those segments.")
    new_score = models.FloatField(null=True, blank=True)
    reason = models.TextField(blank=True, help_text="Why the scores did not decide.")
    created_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "number"], name="one_retraining_per_number"),
            models.UniqueConstraint(
                fields=["project"], condition=Q(ended_at=None), name="one_retraining_at_a_time"
            ),
        ]

    def __str__(self) -> str:
        return f"Retraining {self.number}"
