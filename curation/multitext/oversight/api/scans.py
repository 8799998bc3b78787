from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.checks.conventions import Check
from multitext.organizations.api.inputs import read
from multitext.organizations.api.viewsets import OrganizationViewSet
from multitext.oversight.actions.proposals import apply_scan, choose_proposals
from multitext.oversight.actions.scans import start_scan
from multitext.oversight.api import scan_shapes as shapes
from multitext.oversight.models import Proposal, Scan
from multitext.oversight.queries.scans import faults_of, proposals_of, scan_numbered
from multitext.workflows.queries import project_named

CREATED = {201: shapes.ScanSerializer}


class ProposalFilterSerializer(serializers.Serializer[None]):
    status = serializers.ChoiceField(Proposal.Status.values, required=False)


class FaultFilterSerializer(serializers.Serializer[None]):
    check = serializers.ChoiceField(list(Check), required=False)


class ScanViewSet(OrganizationViewSet[Any]):
    serializer_class = shapes.ScanSerializer
    lookup_url_kwarg = "scan"
    lookup_value_converter = "int"

    @extend_schema(request=shapes.ReplaceSerializer, responses=CREATED)
    @action(detail=False, methods=["post"])
    def replace(self, request: Request, project: str) -> Response:
        """Preview a search and replace."""
        return self._start(project, Scan.Kind.REPLACE, shapes.ReplaceSerializer)

    @extend_schema(request=None, responses=CREATED)
    @action(detail=False, methods=["post"])
    def check(self, request: Request, project: str) -> Response:
        """Run the organization's rules and glossary over the project."""
        return self._start(project, Scan.Kind.CHECK)

    @extend_schema(request=shapes.FixSerializer, responses=CREATED)
    @action(detail=False, methods=["post"])
    def fix(self, request: Request, project: str) -> Response:
        """Preview the fixes of some checks."""
        return self._start(project, Scan.Kind.FIX, shapes.FixSerializer)

    @extend_schema(request=shapes.UndoSerializer, responses=CREATED)
    @action(detail=False, methods=["post"])
    def undo(self, request: Request, project: str) -> Response:
        """Preview the undoing of a member's work, or of an entry of the audit log."""
        return self._start(project, Scan.Kind.UNDO, shapes.UndoSerializer)

    def retrieve(self, request: Request, project: str, scan: int) -> Response:
        """A scan. While it is `scanning` or `applying`, its `job` tells how far it has come."""
        return self.show(scan_numbered(project_named(project), scan))

    @extend_schema(
        parameters=[ProposalFilterSerializer], responses=shapes.ProposalSerializer(many=True)
    )
    @action(detail=True, serializer_class=shapes.ProposalSerializer)
    def proposals(self, request: Request, project: str, scan: int) -> Response:
        """The changes that a scan proposes, and what became of each."""
        statuses = self.filters(ProposalFilterSerializer).values()
        return self.show_page(proposals_of(scan_numbered(project_named(project), scan), *statuses))

    @extend_schema(parameters=[FaultFilterSerializer], responses=shapes.FaultSerializer(many=True))
    @action(detail=True, serializer_class=shapes.FaultSerializer)
    def faults(self, request: Request, project: str, scan: int) -> Response:
        """What the checks found."""
        found = scan_numbered(project_named(project), scan)
        return self.show_page(faults_of(found, **self.filters(FaultFilterSerializer)))

    @extend_schema(request=shapes.ApplySerializer)
    @action(detail=True, methods=["post"])
    def apply(self, request: Request, project: str, scan: int) -> Response:
        """Make the proposed changes. A segment that has changed since the scan is left alone."""
        found = scan_numbered(project_named(project), scan)
        choices = read(shapes.ApplySerializer, request.data)
        if any(choices.values()):
            choose_proposals(self.member, found, **choices)
        apply_scan(self.member, found)
        return self.show(found)

    def _start(
        self, slug: str, kind: str, inputs: type[serializers.Serializer[Any]] | None = None
    ) -> Response:
        project = project_named(slug)
        options = read(inputs, self.request.data) if inputs else {}
        return self.show(start_scan(self.member, project, kind, **options), 201)
