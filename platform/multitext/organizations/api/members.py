from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.accounts.links import password_link
from multitext.organizations.actions.members import add_member, change_member, disqualify, qualify
from multitext.organizations.actions.passwords import reset_password
from multitext.organizations.api.base import OrganizationView
from multitext.organizations.api.inputs import read
from multitext.organizations.api.viewsets import OrganizationViewSet
from multitext.organizations.fields import MAX_SOURCES
from multitext.organizations.models import Member, Qualification, Role
from multitext.organizations.queries import member_seen_by, members_seen_by, qualification_of


class QualificationSerializer(serializers.ModelSerializer[Qualification]):
    sources = serializers.ListField(
        child=serializers.CharField(),
        max_length=MAX_SOURCES,
        required=False,
        help_text="The languages that the member reads, best first.",
    )

    class Meta:
        model = Qualification
        fields = ["language", "translates", "verifier_level", "sources"]
        read_only_fields = ["language"]


class MemberSerializer(serializers.ModelSerializer[Member]):
    username = serializers.CharField(source="user.username", read_only=True)
    name = serializers.CharField(source="user.name", read_only=True)
    qualifications = QualificationSerializer(many=True, read_only=True)

    class Meta:
        model = Member
        fields = [
            "username",
            "name",
            "role",
            "is_active",
            "is_away",
            "is_volunteer",
            "translation_limit",
            "review_limit",
            "qualifications",
            "created_at",
        ]


class NewMemberSerializer(serializers.Serializer[None]):
    username = serializers.CharField(max_length=150)
    name = serializers.CharField(required=False, allow_blank=True)
    email = serializers.EmailField(required=False, allow_blank=True)
    role = serializers.ChoiceField(Role.choices, default=Role.TRANSLATOR)


class AddedMemberSerializer(MemberSerializer):
    password_link = serializers.SerializerMethodField(
        help_text="Where the member chooses a password. It works once, and is shown only here."
    )

    class Meta(MemberSerializer.Meta):
        fields = [*MemberSerializer.Meta.fields, "password_link"]

    def get_password_link(self, member: Member) -> str:
        return password_link(member.user)


class PasswordLinkSerializer(serializers.Serializer[object]):
    password_link = serializers.URLField(help_text="It works once, and is shown only here.")


class MemberViewSet(OrganizationViewSet[Member]):
    required_role = Role.TRANSLATOR
    serializer_class = MemberSerializer
    lookup_url_kwarg = "username"

    def list(self, request: Request) -> Response:
        """The members, deactivated ones included. A translator sees only themselves."""
        return self.show_page(members_seen_by(self.member))

    @extend_schema(request=NewMemberSerializer, responses={201: AddedMemberSerializer})
    def create(self, request: Request) -> Response:
        """Add a member with a new account. Coordinators add translators, and owners anyone."""
        member = add_member(self.member, **read(NewMemberSerializer, request.data))
        return Response(AddedMemberSerializer(member).data, status.HTTP_201_CREATED)

    def retrieve(self, request: Request, username: str) -> Response:
        """One member, with their qualifications."""
        return self.show(member_seen_by(self.member, username))

    def partial_update(self, request: Request, username: str) -> Response:
        """Change a member. Leases that they may no longer hold are freed."""
        member = member_seen_by(self.member, username)
        change_member(self.member, member, **read(MemberSerializer, request.data))
        return self.show(member)

    @extend_schema(request=None, responses=PasswordLinkSerializer)
    @action(detail=True, methods=["post"], url_path="reset-password")
    def reset_password(self, request: Request, username: str) -> Response:
        """End a member's password and sessions, and get a link at which they choose a new one.

        For a member in a lower role who belongs to no other organization and cannot get email.
        """
        link = reset_password(self.member, member_seen_by(self.member, username))
        return Response({"password_link": link})


@extend_schema(tags=["members"])
class MeView(OrganizationView):
    required_role = Role.TRANSLATOR
    serializer_class = MemberSerializer

    def get(self, request: Request) -> Response:
        """The caller, as a member of this organization."""
        return Response(MemberSerializer(self.member).data)

    def patch(self, request: Request) -> Response:
        """Change the caller. Anyone may set `is_away`."""
        change_member(self.member, self.member, **read(MemberSerializer, request.data))
        return self.get(request)


class QualificationViewSet(OrganizationViewSet[Qualification]):
    required_role = Role.TRANSLATOR
    serializer_class = QualificationSerializer
    lookup_url_kwarg = "language"

    def update(self, request: Request, username: str, language: str) -> Response:
        """Say what a member does in a target language. What is left out keeps its value.

        Anyone may set their own `sources` in a language that they work in.
        """
        member = member_seen_by(self.member, username)
        changes = read(QualificationSerializer, request.data)
        return self.show(qualify(self.member, member, language, **changes))

    def destroy(self, request: Request, username: str, language: str) -> Response:
        """Take a member off a target language, and free their leases in it."""
        disqualify(self.member, qualification_of(member_seen_by(self.member, username), language))
        return Response(status=status.HTTP_204_NO_CONTENT)
