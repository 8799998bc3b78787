from collections.abc import Iterable

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.organizations.api.base import OrganizationView
from multitext.organizations.api.inputs import read
from multitext.organizations.models import Role
from multitext.oversight.api.shapes import PostEditSerializer
from multitext.workflows.models import Comment
from multitext.workflows.sync.presenting import Json
from multitext.workflows.sync.serializers import assignment_id
from multitext.workspace.api.help_schema import HelpAnswerSerializer, MachineDraftSerializer
from multitext.workspace.assistance import Help, help_for

MAX_ASSIGNMENTS = 50


class HelpRequestSerializer(serializers.Serializer[None]):
    assignments = serializers.ListField(child=assignment_id(), max_length=MAX_ASSIGNMENTS)


class HelpView(OrganizationView):
    required_role = Role.TRANSLATOR

    @extend_schema(
        operation_id="help",
        tags=["sync"],
        request=HelpRequestSerializer,
        responses=HelpAnswerSerializer,
    )
    def post(self, request: Request) -> Response:
        """All the help for some of the caller's leases, to be kept on the device."""
        found = help_for(self.member, read(HelpRequestSerializer, request.data)["assignments"])
        projects = {each.lease.project for each in found}
        return Response(
            {
                "help": {each.lease.assignment.pk: _present(each) for each in found},
                "guidelines": {project.slug: project.guidelines for project in projects},
            }
        )


def _present(help: Help) -> Json:
    context = help.context
    return {
        "language": help.language,
        "context": {
            "title": context.title,
            "link": context.link,
            "before": [vars(each) for each in context.before],
            "after": [vars(each) for each in context.after],
        },
        "versions": [{"round": n, "text": text} for n, text in enumerate(context.versions)],
        "comments": [_comment(each) for each in help.comments],
        "matches": _with_language(help.matches),
        "translations": _with_language(help.translations),
        "terms": _with_language(help.terms),
        **({"draft": MachineDraftSerializer(help.draft).data} if help.draft else {}),
        **({"post_edit": PostEditSerializer(help.post_edit).data} if help.post_edit else {}),
    }


def _with_language(items: Iterable[tuple[str, object]]) -> list[Json]:
    return [{"language": language, **vars(item)} for language, item in items]


def _comment(comment: Comment) -> Json:
    return {
        "id": comment.pk,
        "author": comment.author.user.get_full_name(),
        "text": comment.text,
        "flag": comment.flag,
        "created_at": comment.created_at,
    }
