from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.fields import empty
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.drafts import queries
from multitext.drafts.actions.retraining import retrain
from multitext.drafts.actions.settings import SETTINGS, set_drafting
from multitext.drafts.backlog import ready_count
from multitext.drafts.models import Drafting, Retraining
from multitext.experiments.queries import experiment_named
from multitext.organizations.api.base import OrganizationView
from multitext.organizations.api.inputs import NameField, read
from multitext.organizations.api.viewsets import OrganizationViewSet
from multitext.workflows.post_edits import Tally, tallies_of
from multitext.workflows.queries import project_named


class ModelField(NameField):
    def __init__(self) -> None:
        super().__init__(
            experiment_named, required=False, allow_null=True, help_text="An experiment's name."
        )

    def run_validation(self, data: Any = empty) -> Any:
        return None if data is None else super().run_validation(data)


class DraftingSerializer(serializers.ModelSerializer[Drafting]):
    model = ModelField()
    ready = serializers.SerializerMethodField(help_text="Drafts that wait for a translator.")

    class Meta:
        model = Drafting
        fields = [*SETTINGS, "ready", "job"]
        read_only_fields = ["job"]

    def get_ready(self, drafting: Drafting) -> int:
        return ready_count(drafting)


class TallySerializer(serializers.Serializer[Tally]):
    username = serializers.CharField()
    model = serializers.CharField()
    segments = serializers.IntegerField(help_text="Translations that started from its drafts.")
    untouched = serializers.IntegerField()
    mean_change = serializers.FloatField(help_text="In percent of the longer text.")


class RetrainingSerializer(serializers.ModelSerializer[Retraining]):
    state = serializers.CharField(help_text=f"One of {', '.join(Retraining.State.values)}.")

    class Meta:
        model = Retraining
        fields = [
            *("number", "state", "finished", "old_model", "new_model", "dev_segments"),
            *("old_score", "new_score", "reason", "job", "created_at", "ended_at"),
        ]


class DraftingView(OrganizationView):
    @extend_schema(responses=DraftingSerializer)
    def get(self, request: Request, project: str) -> Response:
        """A project's model, whether its drafts are offered, and when it is retrained."""
        return Response(DraftingSerializer(queries.drafting_of(project_named(project))).data)

    @extend_schema(request=DraftingSerializer, responses=DraftingSerializer)
    def patch(self, request: Request, project: str) -> Response:
        """Change any of these. With drafts on, a `job` then makes those that are missing."""
        found = project_named(project)
        drafting = set_drafting(self.member, found, **read(DraftingSerializer, request.data))
        return Response(DraftingSerializer(drafting).data)


class PostEditsView(OrganizationView):
    @extend_schema(responses=TallySerializer(many=True))
    def get(self, request: Request, project: str) -> Response:
        """How much each member has changed each model's drafts."""
        return Response([vars(each) for each in tallies_of(project_named(project))])


class RetrainingViewSet(OrganizationViewSet[Retraining]):
    serializer_class = RetrainingSerializer

    def list(self, request: Request, project: str) -> Response:
        """The attempts to better a project's model."""
        return self.show_page(queries.retrainings_of(project_named(project)))

    @extend_schema(request=None, responses={status.HTTP_202_ACCEPTED: RetrainingSerializer})
    def create(self, request: Request, project: str) -> Response:
        """Retrain now, and switch to the new model if it scores better on dev."""
        return self.show(retrain(self.member, project_named(project)), status.HTTP_202_ACCEPTED)
