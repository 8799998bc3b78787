from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.organizations.api.base import OrganizationView
from multitext.organizations.api.inputs import NameField, read
from multitext.organizations.api.viewsets import OrganizationViewSet
from multitext.organizations.queries import member_named
from multitext.payroll import queries
from multitext.payroll.actions.rates import count_words_in, delete_rate, set_rate
from multitext.payroll.api.fields import AmountField
from multitext.payroll.models import Per, Rate
from multitext.payroll.models.rates import MAX_ROUND
from multitext.payroll.sources import Sources
from multitext.workflows.queries import project_named
from multitext.workflows.sync.messages import Kind


class NewRateSerializer(serializers.Serializer[Rate]):
    kind = serializers.ChoiceField(list(Kind))
    per = serializers.ChoiceField(Per.choices)
    amount = AmountField()
    currency = serializers.CharField(max_length=3)
    round = serializers.IntegerField(required=False, min_value=1, max_value=MAX_ROUND)
    project = NameField(project_named, required=False, help_text="A project's slug.")
    member = NameField(member_named, required=False, help_text="A username.")
    start = serializers.DateField(
        required=False, help_text="Without it: from now, and the first of its kind for open months."
    )


class RateSerializer(serializers.ModelSerializer[Rate]):
    kind = serializers.ChoiceField(list(Kind))
    amount = AmountField()
    project = serializers.CharField(source="project.slug", allow_null=True)
    member = serializers.CharField(source="member.user.username", allow_null=True)

    class Meta:
        model = Rate
        fields = [
            *("id", "kind", "round", "project", "member"),
            *("per", "amount", "currency", "starts_at"),
        ]


class PayLanguageSerializer(serializers.Serializer[object]):
    project = serializers.CharField(read_only=True)
    language = serializers.CharField()


class RateViewSet(OrganizationViewSet[Rate]):
    serializer_class = RateSerializer
    lookup_url_kwarg = "rate"
    lookup_value_converter = "int"

    def list(self, request: Request) -> Response:
        """All rates. A member's wins over a project's, that over a round's, then the latest."""
        return self.show_page(queries.rates())

    @extend_schema(request=NewRateSerializer)
    def create(self, request: Request) -> Response:
        """Set a rate. What it changes in a closed month becomes an adjustment."""
        rate = set_rate(self.member, **read(NewRateSerializer, request.data))
        return self.show(rate, status.HTTP_201_CREATED)

    def destroy(self, request: Request, rate: int) -> Response:
        """Delete a rate, as if it had never been set."""
        delete_rate(self.member, queries.numbered(queries.rates(), rate))
        return Response(status=status.HTTP_204_NO_CONTENT)


class PayLanguageView(OrganizationView):
    @extend_schema(responses=PayLanguageSerializer)
    def get(self, request: Request, project: str) -> Response:
        """The language in which the project's source words are counted."""
        basis = Sources().bases[project_named(project).pk]
        return Response({"project": project, "language": basis.language})

    @extend_schema(request=PayLanguageSerializer, responses=PayLanguageSerializer)
    def put(self, request: Request, project: str) -> Response:
        """Count the words in another language, unless a closed month has paid for them."""
        found = project_named(project)
        count_words_in(self.member, found, **read(PayLanguageSerializer, request.data))
        return self.get(request, project)
