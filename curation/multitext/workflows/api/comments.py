from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.organizations.api.inputs import read
from multitext.organizations.api.viewsets import OrganizationViewSet
from multitext.organizations.models import Role
from multitext.workflows.actions.comments import settle_flag
from multitext.workflows.comments import flags_seen_by
from multitext.workflows.models import Comment
from multitext.workflows.queries import project_named


class CommentSerializer(serializers.ModelSerializer[Comment]):
    project = serializers.CharField(source="project.slug")
    segment = serializers.CharField(source="segment.key")
    author = serializers.CharField(source="author.user.username")

    class Meta:
        model = Comment
        fields = ["id", "project", "segment", "author", "text", "flag", "created_at", "settled_at"]


class AnswerSerializer(serializers.Serializer[None]):
    answer = serializers.CharField(default="", allow_blank=True, help_text="Becomes a comment.")


class CommentViewSet(OrganizationViewSet[Comment]):
    serializer_class = CommentSerializer

    def list(self, request: Request, project: str) -> Response:
        """The comments and flags on a project's segments. Members make them through sync."""
        comments = project_named(project).comments.all()
        return self.show_page(comments.select_related("project", "segment", "author__user"))


class FlagViewSet(OrganizationViewSet[Comment]):
    required_role = Role.TRANSLATOR
    serializer_class = CommentSerializer
    lookup_url_kwarg = "flag"
    lookup_value_converter = "int"

    def list(self, request: Request) -> Response:
        """The open flags that the caller raised or may settle."""
        return self.show_page(flags_seen_by(self.member).filter(settled_at=None))

    @extend_schema(request=AnswerSerializer)
    @action(detail=True, methods=["post"])
    def settle(self, request: Request, flag: int) -> Response:
        """Close a flag. For coordinators, and for level-3 reviewers in their languages."""
        return self.show(settle_flag(self.member, flag, **read(AnswerSerializer, request.data)))
