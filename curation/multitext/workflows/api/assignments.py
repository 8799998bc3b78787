from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.organizations.api.inputs import NameField
from multitext.organizations.api.viewsets import OrganizationViewSet
from multitext.organizations.queries import member_named
from multitext.workflows.actions.releases import withdraw
from multitext.workflows.models import Assignment
from multitext.workflows.queries import project_named
from multitext.workflows.states import State, assignments_in


class AssignmentSerializer(serializers.ModelSerializer[Assignment]):
    segment = serializers.CharField(source="segment.key")
    state = serializers.ChoiceField(
        list(State), help_text="A round is cancelled by an amendment, or by a change from outside."
    )
    holder = serializers.CharField(source="holder.user.username", allow_null=True)

    class Meta:
        model = Assignment
        fields = [
            "id",
            "segment",
            "round",
            "state",
            "holder",
            "text",
            "grace_ends_at",
            "expires_at",
            "closed_at",
            "is_final",
        ]


class AssignmentFilterSerializer(serializers.Serializer[None]):
    state = serializers.ChoiceField(list(State), required=False)
    round = serializers.IntegerField(min_value=0, required=False)
    holder = NameField(member_named, required=False, help_text="A username.")


class AssignmentViewSet(OrganizationViewSet[Assignment]):
    serializer_class = AssignmentSerializer
    lookup_url_kwarg = "assignment"
    lookup_value_converter = "int"

    @extend_schema(parameters=[AssignmentFilterSerializer])
    def list(self, request: Request, project: str) -> Response:
        """Every round that has been opened in a project."""
        assignments = assignments_in(project_named(project))
        return self.show_page(assignments.filter(**self.filters(AssignmentFilterSerializer)))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def withdraw(self, request: Request, project: str, assignment: int) -> Response:
        """Take a lease back. An assignment that is not leased stays as it is."""
        chosen = assignments_in(project_named(project)).filter(pk=assignment)
        withdraw(self.member, chosen)
        return self.show(get_object_or_404(chosen))
