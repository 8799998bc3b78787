from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import Throttled
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.memory import queries
from multitext.memory.indexes import BusyError
from multitext.organizations.api.base import OrganizationView
from multitext.organizations.api.inputs import read
from multitext.organizations.fields import clean_language
from multitext.organizations.models import Role

MAX_RESULTS = 100
MAX_PART_LENGTH = 200
RETRY_SECONDS = 5


class LanguagesSerializer(serializers.Serializer[None]):
    source = serializers.CharField(help_text="Such as `eng_Latn`.")  # type: ignore[assignment]
    target = serializers.CharField(help_text="Such as `nqo_Nkoo`.")

    validate_source = validate_target = staticmethod(clean_language)


class MemoryQuerySerializer(LanguagesSerializer):
    q = serializers.CharField(
        max_length=queries.MAX_QUERY_LENGTH, trim_whitespace=False, help_text="A text in `source`."
    )
    limit = serializers.IntegerField(min_value=1, max_value=MAX_RESULTS, default=10)


class ConcordanceQuerySerializer(LanguagesSerializer):
    q = serializers.CharField(max_length=MAX_PART_LENGTH, help_text="In either language.")
    ignore_marks = serializers.BooleanField(default=False, help_text="Tone marks and accents.")
    limit = serializers.IntegerField(min_value=1, max_value=MAX_RESULTS, default=30)


class PairSerializer(serializers.Serializer[object]):
    source = serializers.CharField()  # type: ignore[assignment]
    target = serializers.CharField()
    origin = serializers.CharField(help_text="The name of its dataset or project.")


class MatchSerializer(PairSerializer):
    score = serializers.IntegerField(help_text="From 70. Only the very same text has 100.")


class HitSerializer(PairSerializer):
    side = serializers.ChoiceField(queries.SIDES)
    start = serializers.IntegerField(help_text="In code points, into that side's text.")
    end = serializers.IntegerField()


class MatchesSerializer(serializers.Serializer[object]):
    matches = MatchSerializer(many=True)


class HitsSerializer(serializers.Serializer[object]):
    hits = HitSerializer(many=True)


class SearchView(OrganizationView):
    """A volunteer finds nothing: the organization's other work is not theirs to read."""

    required_role = Role.TRANSLATOR

    def handle_exception(self, exc: Exception) -> Response:
        busy = isinstance(exc, BusyError)
        return super().handle_exception(Throttled(RETRY_SECONDS, str(exc)) if busy else exc)


class MemoryView(SearchView):
    @extend_schema(parameters=[MemoryQuerySerializer], responses=MatchesSerializer)
    def get(self, request: Request) -> Response:
        """The pairs whose source is at least 70% like a text, best first."""
        asked = read(MemoryQuerySerializer, request.query_params)
        if self.member.is_volunteer:
            return Response({"matches": []})
        [matches] = queries.look_up(asked["source"], asked["target"], [asked["q"]], asked["limit"])
        return Response({"matches": [vars(match) for match in matches]})


class ConcordanceView(SearchView):
    @extend_schema(parameters=[ConcordanceQuerySerializer], responses=HitsSerializer)
    def get(self, request: Request) -> Response:
        """The pairs that hold some letters on either side, whatever their case."""
        asked = read(ConcordanceQuerySerializer, request.query_params)
        if self.member.is_volunteer:
            return Response({"hits": []})
        hits = queries.concordance(
            asked["source"],
            asked["target"],
            asked["q"],
            keep_marks=not asked["ignore_marks"],
            limit=asked["limit"],
        )
        return Response({"hits": [vars(hit) for hit in hits]})
