from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.organizations.api.inputs import NameField, read
from multitext.organizations.api.pagination import MAX_PAGE_SIZE
from multitext.organizations.api.viewsets import OrganizationViewSet
from multitext.organizations.models import Event
from multitext.organizations.queries import member_named
from multitext.payroll import queries
from multitext.payroll.actions.decisions import decide_batch, decide_late_work
from multitext.payroll.api.fields import VerdictSerializer
from multitext.workflows.models import Suggestion


class LateWorkSerializer(serializers.Serializer[Suggestion]):
    id = serializers.IntegerField(help_text="The suggestion's.")
    username = serializers.CharField(source="author")
    project = serializers.CharField(source="assignment.project.slug")
    position = serializers.IntegerField(source="assignment.position")
    round = serializers.IntegerField(source="assignment.round")
    text = serializers.CharField()
    created_at = serializers.DateTimeField()
    is_paid = serializers.BooleanField(allow_null=True, help_text="Null until it is decided.")


class PayBatchSerializer(serializers.Serializer[Event]):
    id = serializers.IntegerField(help_text="Of its event in the audit log.")
    description = serializers.CharField(source="__str__")
    is_undo = serializers.BooleanField()
    created_at = serializers.DateTimeField()


class ShareSerializer(serializers.Serializer[object]):
    username = serializers.CharField(source="member")
    segments = serializers.IntegerField()
    is_paid = serializers.BooleanField()
    is_decided = serializers.BooleanField()


class WholeBatchSerializer(PayBatchSerializer):
    shares = ShareSerializer(many=True)


class BatchVerdictSerializer(VerdictSerializer):
    members = serializers.ListField(child=NameField(member_named), max_length=MAX_PAGE_SIZE)


class LateWorkViewSet(OrganizationViewSet[Suggestion]):
    serializer_class = LateWorkSerializer
    lookup_url_kwarg = "late_work"
    lookup_value_converter = "int"

    def list(self, request: Request) -> Response:
        """Work that came too late for its round. It is not paid until a coordinator says so."""
        return self.show_page(queries.late_work())

    @extend_schema(request=VerdictSerializer)
    def update(self, request: Request, late_work: int) -> Response:
        """Decide whether it is paid."""
        found = queries.numbered(queries.late_work(), late_work)
        decide_late_work(self.member, [found], **read(VerdictSerializer, request.data))
        return self.show(queries.numbered(queries.late_work(), late_work))


class PayBatchViewSet(OrganizationViewSet[Event]):
    serializer_class = PayBatchSerializer
    lookup_url_kwarg = "pay_batch"
    lookup_value_converter = "int"

    def list(self, request: Request) -> Response:
        """The uploads that credit members, and the undos."""
        return self.show_page(queries.batches())

    @extend_schema(responses=WholeBatchSerializer)
    def retrieve(self, request: Request, pay_batch: int) -> Response:
        """Each member's work in it. By default, undone work is paid and imported work is not."""
        event = queries.numbered(queries.batches(), pay_batch)
        shares = ShareSerializer(queries.shares_in(event), many=True)
        return Response({**PayBatchSerializer(event).data, "shares": shares.data})

    @extend_schema(request=BatchVerdictSerializer, responses=WholeBatchSerializer)
    def update(self, request: Request, pay_batch: int) -> Response:
        """Decide whether these members' work in it is paid."""
        event = queries.numbered(queries.batches(), pay_batch)
        decide_batch(self.member, event, **read(BatchVerdictSerializer, request.data))
        return self.retrieve(request, pay_batch)
