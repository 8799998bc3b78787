from django.http import FileResponse
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.experiments import actions, queries
from multitext.experiments.api import serializers
from multitext.experiments.choosing import endpoint_names, offered_recipes, with_options
from multitext.experiments.corpora import corpora
from multitext.experiments.models import Experiment
from multitext.experiments.plans import Plan, choose_recipe
from multitext.experiments.pretrained import allowed_models
from multitext.jobs.api import DOWNLOAD, JobSerializer
from multitext.jobs.gpus import has_gpu_worker
from multitext.organizations.api.base import OrganizationView
from multitext.organizations.api.inputs import read
from multitext.organizations.api.viewsets import OrganizationViewSet


class ExperimentViewSet(OrganizationViewSet[Experiment]):
    serializer_class = serializers.ExperimentDetailSerializer
    lookup_url_kwarg = "experiment"
    lookup_value_converter = "slug"

    @extend_schema(responses=serializers.ExperimentSerializer(many=True))
    def list(self, request: Request) -> Response:
        """The organization's experiments, oldest first."""
        page = self.paginate_queryset(queries.experiments().defer("job__log"))
        return self.get_paginated_response(serializers.ExperimentSerializer(page, many=True).data)

    @extend_schema(request=serializers.NewExperimentSerializer)
    def create(self, request: Request) -> Response:
        """Check a plan, and start training."""
        asked = read(serializers.NewExperimentSerializer, request.data)
        recipe = choose_recipe(asked["recipe"], asked["recipe_text"])
        recipe = with_options(recipe, asked["model"], asked["endpoint"], asked["max_requests"])
        fields = ("directions", "corpora", "max_minutes", "parent", "pretraining")
        plan = Plan(recipe, **{name: asked[name] for name in fields})
        started = actions.start_experiment(self.member, plan, slug=asked["slug"], gpu=asked["gpu"])
        return self.show(started, status.HTTP_201_CREATED)

    def retrieve(self, request: Request, experiment: str) -> Response:
        """One experiment, with its curves, log, sample outputs and scores."""
        return self.show(queries.experiment_named(experiment))

    def destroy(self, request: Request, experiment: str) -> Response:
        """Cancel it, and delete its snapshot, checkpoint and model."""
        actions.delete_experiment(self.member, queries.experiment_named(experiment))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, experiment: str) -> Response:
        """Stop it, and keep its checkpoint. One that has ended is left as it is."""
        found = queries.experiment_named(experiment)
        actions.cancel_experiment(self.member, found)
        return self.show(found)

    @extend_schema(request=serializers.ResumeSerializer)
    @action(detail=True, methods=["post"])
    def resume(self, request: Request, experiment: str) -> Response:
        """Go on from its checkpoint, or wait for another device, unless it is running or done."""
        found = queries.experiment_named(experiment)
        asked = read(serializers.ResumeSerializer, request.data)
        actions.resume_experiment(self.member, found, **asked)
        return self.show(found)

    @extend_schema(responses=DOWNLOAD)
    @action(detail=True)
    def model(self, request: Request, experiment: str) -> FileResponse:
        """Download the model's folder as a zip, for `multitext model translate`."""
        return queries.download_of(queries.experiment_named(experiment))

    @extend_schema(request=serializers.SentenceSerializer, responses={202: JobSerializer})
    @action(detail=True, methods=["post"])
    def translate(self, request: Request, experiment: str) -> Response:
        """Start a job that tries the model on a sentence. Its result has the `translation`."""
        found = queries.experiment_named(experiment)
        asked = read(serializers.SentenceSerializer, request.data)
        job = actions.start_translation(self.member, found, **asked)
        return Response(JobSerializer(job).data, status.HTTP_202_ACCEPTED)


@extend_schema(tags=["experiments"])
class OfferView(OrganizationView):
    @extend_schema(responses=serializers.OfferSerializer)
    def get(self, request: Request) -> Response:
        """What an experiment can use: corpora, recipes, models, endpoints and a GPU worker."""
        offer = {
            "corpora": corpora().values(),
            "recipes": offered_recipes(),
            "models": allowed_models(),
            "endpoints": endpoint_names(),
            "has_gpu_worker": has_gpu_worker(),
        }
        return Response(serializers.OfferSerializer(offer).data)
