from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.organizations.actions.tokens import create_token, revoke_token
from multitext.organizations.api.inputs import read
from multitext.organizations.api.viewsets import OrganizationViewSet
from multitext.organizations.models import Role, Token
from multitext.organizations.queries import token_numbered, tokens_revocable_by


class TokenSerializer(serializers.ModelSerializer[Token]):
    username = serializers.CharField(source="member.user.username", read_only=True)

    class Meta:
        model = Token
        fields = ["id", "username", "name", "prefix", "created_at"]


class CreatedTokenSerializer(TokenSerializer):
    secret = serializers.SerializerMethodField(help_text="Shown only here: it is not stored.")

    class Meta(TokenSerializer.Meta):
        fields = [*TokenSerializer.Meta.fields, "secret"]

    def get_secret(self, token: Token) -> str:
        return str(self.context["secret"])


class TokenViewSet(OrganizationViewSet[Token]):
    required_role = Role.TRANSLATOR
    serializer_class = TokenSerializer
    lookup_url_kwarg = "token"
    lookup_value_converter = "int"

    def list(self, request: Request) -> Response:
        """The working tokens that the caller may revoke: their own, and of those they manage."""
        return self.show_page(tokens_revocable_by(self.member))

    @extend_schema(responses={201: CreatedTokenSerializer})
    def create(self, request: Request) -> Response:
        """Make a token that acts as the caller."""
        settings = read(TokenSerializer, request.data)
        token, secret = create_token(self.member, self.member, **settings)
        shown = CreatedTokenSerializer(token, context={"secret": secret})
        return Response(shown.data, status.HTTP_201_CREATED)

    def destroy(self, request: Request, token: int) -> Response:
        """Revoke a token. It stops working at once."""
        revoke_token(self.member, token_numbered(token))
        return Response(status=status.HTTP_204_NO_CONTENT)
