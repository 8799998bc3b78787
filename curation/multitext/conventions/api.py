from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.checks.conventions import Check
from multitext.checks.rules import compile_rules
from multitext.conventions.actions import reset_conventions, set_conventions
from multitext.conventions.queries import conventions_of
from multitext.languages.codes import parse_code
from multitext.organizations.api.base import OrganizationView
from multitext.organizations.api.inputs import read
from multitext.organizations.models import Role
from multitext.organizations.permissions import require_role
from multitext.text.characters import name_of_characters


def _characters(*, required: bool = False) -> serializers.CharField:
    return serializers.CharField(required=required, allow_blank=True, trim_whitespace=False)


class ConventionsSerializer(serializers.Serializer[object]):
    off = serializers.ListField(child=serializers.ChoiceField(list(Check)), required=False)
    scripts = serializers.ListField(child=serializers.CharField(), required=False)
    look_alikes = serializers.DictField(child=_characters(required=True), required=False)
    space_before = _characters()
    no_space_before = _characters()
    space_after = _characters()
    no_space_after = _characters()
    no_break_space = serializers.BooleanField(required=False)
    shortest_percent = serializers.IntegerField(required=False)
    longest_percent = serializers.IntegerField(required=False)
    palette = serializers.ListField(child=_characters(required=True), required=False)


class PaletteKeySerializer(serializers.Serializer[object]):
    character = serializers.CharField()
    name = serializers.CharField()


class RulesSerializer(serializers.Serializer[object]):
    conventions = ConventionsSerializer()
    rules = serializers.DictField(help_text="Compiled for the workspace. Its shape may change.")
    palette = PaletteKeySerializer(many=True)


class ConventionsView(OrganizationView):
    required_role = Role.TRANSLATOR

    @extend_schema(responses=RulesSerializer)
    def get(self, request: Request, language: str) -> Response:
        """How the organization writes a language: the rules of its checks, and its palette."""
        language = parse_code(language)
        conventions = conventions_of(language)
        keys = [{"character": key, "name": name_of_characters(key)} for key in conventions.palette]
        rules = compile_rules(language, conventions)
        answer = {"conventions": conventions, "rules": rules, "palette": keys}
        return Response(RulesSerializer(answer).data)

    @extend_schema(request=ConventionsSerializer, responses=RulesSerializer)
    def put(self, request: Request, language: str) -> Response:
        """Set a language's conventions, as a coordinator. What is left out gets its default."""
        require_role(self.member, Role.COORDINATOR)  # before a 400 could tell that this exists
        set_conventions(self.member, language, read(ConventionsSerializer, request.data))
        return self.get(request, language)

    @extend_schema(responses={status.HTTP_204_NO_CONTENT: None})
    def delete(self, request: Request, language: str) -> Response:
        """Return to a language's default conventions, as a coordinator."""
        reset_conventions(self.member, language)
        return Response(status=status.HTTP_204_NO_CONTENT)
