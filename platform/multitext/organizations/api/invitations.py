from django.conf import settings
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.organizations.actions import invitations
from multitext.organizations.api.inputs import read
from multitext.organizations.api.members import QualificationSerializer
from multitext.organizations.api.viewsets import OrganizationViewSet
from multitext.organizations.models import Invitation
from multitext.organizations.queries import invitation_numbered, open_invitations


class OfferedQualificationSerializer(QualificationSerializer):
    class Meta(QualificationSerializer.Meta):
        read_only_fields: list[str] = []


class InvitationSerializer(serializers.ModelSerializer[Invitation]):
    qualifications = OfferedQualificationSerializer(many=True, required=False)
    days = serializers.IntegerField(
        write_only=True, default=invitations.DEFAULT_DAYS, help_text="How long it lasts."
    )
    email_language = serializers.ChoiceField(settings.LANGUAGES, write_only=True, required=False)
    expires_at = serializers.DateTimeField(read_only=True)

    class Meta:
        model = Invitation
        fields = [
            "id",
            "label",
            "email",
            "email_language",
            "role",
            "qualifications",
            "places",
            "days",
            "expires_at",
        ]


class CreatedInvitationSerializer(InvitationSerializer):
    link = serializers.SerializerMethodField(help_text="Shown only here: it is not stored.")

    class Meta(InvitationSerializer.Meta):
        fields = [*InvitationSerializer.Meta.fields, "link"]

    def get_link(self, invitation: Invitation) -> str:
        return str(self.context["link"])


class InvitationViewSet(OrganizationViewSet[Invitation]):
    serializer_class = InvitationSerializer
    lookup_url_kwarg = "invitation"
    lookup_value_converter = "int"

    def list(self, request: Request) -> Response:
        """The invitations that can still be accepted."""
        return self.show_page(open_invitations())

    @extend_schema(responses={201: CreatedInvitationSerializer})
    def create(self, request: Request) -> Response:
        """Invite by link or, with `email`, by email. Coordinators invite translators only."""
        offer = read(InvitationSerializer, request.data)
        invitation, link = invitations.invite(self.member, **offer)
        shown = CreatedInvitationSerializer(invitation, context={"link": link})
        return Response(shown.data, status.HTTP_201_CREATED)

    def destroy(self, request: Request, invitation: int) -> Response:
        """Revoke an invitation. Those who have joined through it stay."""
        invitations.revoke_invitation(self.member, invitation_numbered(invitation))
        return Response(status=status.HTTP_204_NO_CONTENT)
