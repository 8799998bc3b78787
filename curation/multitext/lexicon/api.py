from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.languages.codes import parse_code
from multitext.lexicon.queries import completions_of
from multitext.organizations.api.base import OrganizationView
from multitext.organizations.models import Role


class CompletionsSerializer(serializers.Serializer[object]):
    words = serializers.ListField(child=serializers.CharField(), help_text="Most frequent first.")


class CompletionsView(OrganizationView):
    required_role = Role.TRANSLATOR

    @extend_schema(responses=CompletionsSerializer)
    def get(self, request: Request, language: str) -> Response:
        """The words that the organization writes most in a target language."""
        code = parse_code(language)
        return Response({"words": [] if self.member.is_volunteer else completions_of(code)})
