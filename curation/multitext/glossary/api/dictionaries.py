from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.datasets.api.serializers import FilesSerializer
from multitext.glossary import queries
from multitext.glossary.actions.dictionaries import Imported, delete_dictionary, import_dictionary
from multitext.glossary.api.terms import LanguageCodeField
from multitext.glossary.models import Dictionary
from multitext.organizations.api.inputs import read
from multitext.organizations.api.viewsets import OrganizationViewSet


class DictionarySerializer(serializers.ModelSerializer[Dictionary]):
    entries = serializers.IntegerField(source="entry_count", help_text="When it was imported.")

    class Meta:
        model = Dictionary
        fields = ["id", "name", "source_language", "target_language", "entries", "created_at"]


class NewDictionarySerializer(FilesSerializer):
    """A table, a TBX file or two line files. `note` and `discouraged` are read too."""

    source_language = LanguageCodeField(required=False, help_text="Among more than two.")
    target_language = LanguageCodeField(required=False)
    name = serializers.CharField(required=False, help_text="The two languages, if left out.")


class ImportedSerializer(serializers.Serializer[Imported]):
    dictionary = DictionarySerializer(allow_null=True, help_text="Null if nothing was new.")
    added = serializers.IntegerField()
    skipped = serializers.IntegerField(help_text="Lines that repeat an entry or lack a side.")


class DictionaryViewSet(OrganizationViewSet[Dictionary]):
    serializer_class = DictionarySerializer
    parser_classes = [MultiPartParser]
    lookup_url_kwarg = "dictionary"
    lookup_value_converter = "int"

    def list(self, request: Request) -> Response:
        """The imports that added entries to the glossary."""
        return self.show_page(queries.dictionaries())

    @extend_schema(
        request=NewDictionarySerializer,
        responses={200: ImportedSerializer, 201: ImportedSerializer},
    )
    def create(self, request: Request) -> Response:
        """Import the entries that the glossary lacks: all of them, or none."""
        asked = read(NewDictionarySerializer, request.data)
        pair = asked.pop("source_language", ""), asked.pop("target_language", "")
        imported = import_dictionary(self.member, asked.pop("files").table(), pair, **asked)
        code = status.HTTP_201_CREATED if imported.added else status.HTTP_200_OK
        return Response(ImportedSerializer(imported).data, code)

    def destroy(self, request: Request, dictionary: int) -> Response:
        """Remove the entries that an import added."""
        delete_dictionary(self.member, queries.dictionary_numbered(dictionary))
        return Response(status=status.HTTP_204_NO_CONTENT)
