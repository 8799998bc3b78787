from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.organizations.api.base import OrganizationView
from multitext.organizations.models import Role
from multitext.workflows.models import Revision, Suggestion
from multitext.workflows.recent import Submission, kept_of, submissions_of
from multitext.workflows.sync.answers import CatalogSerializer, SourceSerializer
from multitext.workflows.sync.presenting import Json, catalog, place, place_and_sources
from multitext.workflows.sync.visit import Visit


class VersionSerializer(serializers.Serializer[None]):
    round = serializers.IntegerField()
    text = serializers.CharField()


class LaterVersionSerializer(VersionSerializer):
    by_coordinator = serializers.BooleanField(required=False, help_text="Outside the rounds.")


class KeptSerializer(VersionSerializer):
    assignment = serializers.IntegerField()
    project = serializers.CharField()
    segment = serializers.CharField()
    submitted_at = serializers.DateTimeField()


class SubmissionSerializer(KeptSerializer):
    sources = SourceSerializer(many=True)
    amendable = serializers.BooleanField()
    error_types = serializers.ListField(child=serializers.CharField())
    later = LaterVersionSerializer(many=True, help_text="The rounds and other changes since.")
    finished = serializers.BooleanField()


class RecentSerializer(CatalogSerializer):
    submissions = SubmissionSerializer(many=True)
    kept = KeptSerializer(many=True, help_text="Texts that came too late for their round.")


class RecentView(OrganizationView):
    required_role = Role.TRANSLATOR

    @extend_schema(operation_id="recent", tags=["sync"], responses=RecentSerializer)
    def get(self, request: Request) -> Response:
        """The caller's last 50 submissions and what became of them, newest first."""
        visit = Visit.by(self.member)
        submissions, kept = submissions_of(visit), kept_of(visit)
        leases, projects = [s.lease for s in submissions], [k.assignment.project for k in kept]
        return Response(
            {
                "submissions": [_submission(each) for each in submissions],
                "kept": [_kept(each) for each in kept],
                **catalog(leases, projects),
            }
        )


def _submission(submission: Submission) -> Json:
    return {
        "assignment": submission.lease.assignment.pk,
        **place_and_sources(submission.lease),
        "text": submission.text,
        "submitted_at": submission.submitted_at,
        "amendable": submission.amendable,
        "error_types": submission.error_types,
        "later": [_later(each) for each in submission.later],
        "finished": submission.finished,
    }


def _later(revision: Revision) -> Json:
    outside = {} if revision.origin in Revision.ROUNDS else {"by_coordinator": True}
    return {"round": revision.round, "text": revision.text, **outside}


def _kept(suggestion: Suggestion) -> Json:
    assignment = suggestion.assignment
    return {
        "assignment": assignment.pk,
        **place(assignment, assignment.project, assignment.segment.key),
        "text": suggestion.text,
        "submitted_at": suggestion.created_at,
    }
