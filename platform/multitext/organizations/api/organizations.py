from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.organizations.actions.organizations import change_organization
from multitext.organizations.api.base import OrganizationView, memberships_behind
from multitext.organizations.api.inputs import read
from multitext.organizations.models import Member, Organization, Role


class OrganizationSerializer(serializers.ModelSerializer[Organization]):
    class Meta:
        model = Organization
        fields = ["slug", "name", "time_zone", "created_at"]
        read_only_fields = ["slug"]
        extra_kwargs = {"name": {"required": False}}


class MembershipSerializer(serializers.ModelSerializer[Member]):
    organization = OrganizationSerializer(read_only=True)
    username = serializers.CharField(source="user.username")

    class Meta:
        model = Member
        fields = ["organization", "username", "role"]


@extend_schema(tags=["organizations"])
class MembershipsView(generics.GenericAPIView[Organization]):
    @extend_schema(operation_id="memberships_list", responses=MembershipSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The caller's memberships. A token sees only its own."""
        memberships = {each.organization_id: each for each in memberships_behind(request)}
        page = self.paginate_queryset(Organization.objects.filter(pk__in=memberships)) or []
        shown = MembershipSerializer([memberships[each.pk] for each in page], many=True)
        return self.get_paginated_response(shown.data)


@extend_schema(tags=["organizations"])
class SettingsView(OrganizationView):
    required_role = Role.TRANSLATOR
    serializer_class = OrganizationSerializer

    @extend_schema(operation_id="organization_retrieve")
    def get(self, request: Request) -> Response:
        """The organization's name and time zone."""
        return Response(OrganizationSerializer(self.member.organization).data)

    @extend_schema(operation_id="organization_partial_update")
    def patch(self, request: Request) -> Response:
        """Change the name or the time zone. For owners."""
        changes = read(OrganizationSerializer, request.data)
        change_organization(self.member, self.member.organization, **changes)
        return self.get(request)
