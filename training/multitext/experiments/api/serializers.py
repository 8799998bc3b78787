from typing import Any

from rest_framework import serializers

from multitext.engines.material import Direction
from multitext.engines.recipes import DEFAULT_RECIPE, MAX_LENGTH, Recipe
from multitext.experiments import queries
from multitext.experiments.actions import MAX_SENTENCE
from multitext.experiments.corpora import Corpus
from multitext.experiments.models import Experiment
from multitext.experiments.plans import (
    DEFAULT_MINUTES,
    MAX_CORPORA,
    MAX_DIRECTIONS,
    Choice,
    Use,
    recipe_text,
)
from multitext.glossary.api.terms import LanguageCodeField
from multitext.jobs.gpus import lacks_a_worker
from multitext.jobs.models import JobState


class ExperimentSerializer(serializers.ModelSerializer[Experiment]):
    job = serializers.IntegerField(source="job_id", help_text="It has the log.")
    state = serializers.ChoiceField(JobState.choices, source="job.state")
    progress = serializers.FloatField(source="job.progress")
    error = serializers.CharField(source="job.error")
    plan = serializers.JSONField(source="asked")

    class Meta:
        model = Experiment
        fields = [
            *("slug", "job", "state", "progress", "error", "plan"),
            *("counts", "scores", "samples", "seconds", "created_at"),
        ]


class ExperimentDetailSerializer(ExperimentSerializer):
    log = serializers.CharField(source="job.log")
    curves = serializers.SerializerMethodField(help_text="Steps and values, by name.")
    lacks_a_worker = serializers.SerializerMethodField(help_text="It waits for a GPU in vain.")

    class Meta(ExperimentSerializer.Meta):
        fields = [*ExperimentSerializer.Meta.fields, "log", "curves", "lacks_a_worker"]

    def get_curves(self, experiment: Experiment) -> dict[str, list[Any]]:
        return queries.curves_of(experiment)

    def get_lacks_a_worker(self, experiment: Experiment) -> bool:
        return lacks_a_worker(experiment.job)


class DirectionSerializer(serializers.Serializer[Direction]):
    source = LanguageCodeField()  # type: ignore[assignment]
    target = LanguageCodeField()

    def validate(self, attrs: dict[str, str]) -> Direction:
        return Direction(**attrs)


class CorpusChoiceSerializer(serializers.Serializer[Choice]):
    corpus = serializers.CharField(max_length=200, help_text="A name from `training/`.")
    use = serializers.ChoiceField(Use.values)
    repeats = serializers.IntegerField(default=1, help_text="How many times it counts.")

    def validate(self, attrs: dict[str, Any]) -> Choice:
        return Choice(**attrs)


class NewExperimentSerializer(serializers.Serializer[None]):
    slug = serializers.SlugField(default="", allow_blank=True, max_length=64)
    directions = serializers.ListField(child=DirectionSerializer(), max_length=MAX_DIRECTIONS)
    corpora = serializers.ListField(
        child=CorpusChoiceSerializer(),
        max_length=MAX_CORPORA,
        help_text="Dev and test data that is not given is held out of the training data.",
    )
    recipe = serializers.CharField(default=DEFAULT_RECIPE, max_length=64)
    recipe_text = serializers.CharField(
        default="",
        allow_blank=True,
        max_length=MAX_LENGTH,
        help_text="Your own recipe as TOML, in place of ours.",
    )
    model = serializers.CharField(
        default="",
        allow_blank=True,
        max_length=200,
        help_text="A pretrained one, from `training/`.",
    )
    endpoint = serializers.CharField(
        default="", allow_blank=True, max_length=64, help_text="For an LLM, from `training/`."
    )
    max_requests = serializers.IntegerField(
        default=None, allow_null=True, help_text="An LLM's budget."
    )
    parent = serializers.SlugField(  # type: ignore[assignment]
        default="", allow_blank=True, max_length=64, help_text="An experiment to fine-tune."
    )
    pretraining = serializers.ListField(
        child=DirectionSerializer(),
        default=list,
        max_length=MAX_DIRECTIONS,
        help_text="Related directions, to learn first from the `pretrain` corpora.",
    )
    gpu = serializers.BooleanField(default=False)
    max_minutes = serializers.IntegerField(default=DEFAULT_MINUTES)


class ResumeSerializer(serializers.Serializer[None]):
    gpu = serializers.BooleanField(required=False, help_text="As before, if left out.")


class SentenceSerializer(serializers.Serializer[None]):
    text = serializers.CharField(max_length=MAX_SENTENCE)
    direction = DirectionSerializer(required=False, help_text="The model's first, if left out.")


class CorpusSerializer(serializers.Serializer[Corpus]):
    name = serializers.CharField()
    languages = serializers.ListField(child=serializers.CharField())
    is_evaluation = serializers.BooleanField()


class RecipeSerializer(serializers.Serializer[Recipe]):
    name = serializers.CharField()
    description = serializers.CharField()
    text = serializers.SerializerMethodField(help_text="With all its settings.")

    def get_text(self, recipe: Recipe) -> str:
        return recipe_text(recipe)


class OfferSerializer(serializers.Serializer[Any]):
    corpora = CorpusSerializer(many=True)
    recipes = RecipeSerializer(many=True)
    models = serializers.ListField(child=serializers.CharField(), help_text="Pretrained ones.")
    endpoints = serializers.ListField(child=serializers.CharField(), help_text="For LLMs.")
    has_gpu_worker = serializers.BooleanField()
