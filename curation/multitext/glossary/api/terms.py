from django.http import FileResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.datasets.api.exports import DOWNLOAD
from multitext.datasets.downloads import download
from multitext.formats.registry import GLOSSARY_FORMATS
from multitext.glossary import queries
from multitext.glossary.actions.terms import IDENTITY, change_term, delete_term, propose_term
from multitext.glossary.models import MAX_DISCOURAGED, MAX_TERM_LENGTH, Status, Term
from multitext.organizations.api.inputs import read
from multitext.organizations.api.viewsets import OrganizationViewSet
from multitext.organizations.fields import clean_language
from multitext.organizations.models import Role
from multitext.organizations.permissions import require_role


class LanguageCodeField(serializers.CharField):
    def to_internal_value(self, data: str) -> str:
        return clean_language(super().to_internal_value(data))


class TermSerializer(serializers.ModelSerializer[Term]):
    discouraged = serializers.ListField(
        child=serializers.CharField(),
        max_length=MAX_DISCOURAGED,
        required=False,
        help_text="Translations to avoid.",
    )
    proposed_by = serializers.CharField(
        source="proposed_by.user.username", read_only=True, allow_null=True
    )

    class Meta:
        model = Term
        fields = [
            *("id", "source_language", "target_language", "source", "target", "note"),
            *("discouraged", "status", "required", "proposed_by", "dictionary", "created_at"),
        ]
        read_only_fields = ["dictionary"]


class ProposalSerializer(TermSerializer):
    class Meta(TermSerializer.Meta):
        read_only_fields = ["dictionary", "status"]


class TermChangesSerializer(TermSerializer):
    class Meta(TermSerializer.Meta):
        extra_kwargs = {name: {"required": False} for name in IDENTITY}


class TermFilterSerializer(serializers.Serializer[None]):
    source_language = LanguageCodeField(required=False)
    target_language = LanguageCodeField(required=False)
    status = serializers.ChoiceField(Status.choices, required=False)
    q = serializers.CharField(
        required=False,
        max_length=MAX_TERM_LENGTH,
        help_text="The start of a word on either side. Case and tone marks are ignored.",
    )


class GlossaryExportSerializer(serializers.Serializer[None]):
    format = serializers.ChoiceField(list(GLOSSARY_FORMATS))
    source_language = LanguageCodeField()
    target_language = LanguageCodeField()


class TermViewSet(OrganizationViewSet[Term]):
    required_role = Role.TRANSLATOR
    serializer_class = TermSerializer
    lookup_url_kwarg = "term"
    lookup_value_converter = "int"

    @extend_schema(parameters=[TermFilterSerializer])
    def list(self, request: Request) -> Response:
        """The approved terms and the caller's proposals. Coordinators see all proposals."""
        filters = self.filters(TermFilterSerializer)
        text = filters.pop("q", "")
        terms = queries.terms_seen_by(self.member).filter(**filters)
        return self.show_page(queries.search(terms, text) if text else terms)

    @extend_schema(request=ProposalSerializer, responses={200: TermSerializer, 201: TermSerializer})
    def create(self, request: Request) -> Response:
        """Propose a term. A coordinator's is approved at once. A repeat gives the first one."""
        term, is_new = propose_term(self.member, **read(ProposalSerializer, request.data))
        return self.show(term, status.HTTP_201_CREATED if is_new else status.HTTP_200_OK)

    def retrieve(self, request: Request, term: int) -> Response:
        """One term."""
        return self.show(queries.term_numbered(self.member, term))

    @extend_schema(request=TermChangesSerializer)
    def partial_update(self, request: Request, term: int) -> Response:
        """Edit a term, or approve or reject it by its `status`. For coordinators."""
        found = queries.term_numbered(self.member, term)
        changes = read(TermChangesSerializer, request.data)
        return self.show(change_term(self.member, found, **changes))

    def destroy(self, request: Request, term: int) -> Response:
        """Delete a term. For coordinators."""
        delete_term(self.member, queries.term_numbered(self.member, term))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(parameters=[GlossaryExportSerializer], responses=DOWNLOAD)
    @action(detail=False)
    def export(self, request: Request) -> FileResponse:
        """Download the approved terms of a language pair. For coordinators."""
        require_role(self.member, Role.COORDINATOR)
        asked = read(GlossaryExportSerializer, request.query_params)
        languages = asked["source_language"], asked["target_language"]
        table = queries.table_of(*languages, GLOSSARY_FORMATS[asked["format"]])
        return download(table, asked["format"], "glossary")
