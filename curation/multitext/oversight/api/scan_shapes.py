"""What the endpoints of scans read and show."""

from rest_framework import serializers

from multitext.checks.conventions import Check
from multitext.oversight.api.shapes import number
from multitext.oversight.models import Fault, Proposal, Scan
from multitext.oversight.queries.scans import tally_of

MAX_CHOSEN = 10_000


class ReplaceSerializer(serializers.Serializer[None]):
    find = serializers.CharField(trim_whitespace=False, help_text="Literal text.")
    replacement = serializers.CharField(trim_whitespace=False, allow_blank=True)
    whole_word = serializers.BooleanField(default=False)
    match_case = serializers.BooleanField(default=False)


class FixSerializer(serializers.Serializer[None]):
    checks = serializers.ListField(
        child=serializers.CharField(), max_length=len(Check), help_text=f"Of {', '.join(Check)}."
    )


class UndoSerializer(serializers.Serializer[None]):
    member = serializers.CharField(default=None, allow_null=True, help_text="A username.")
    event = number(default=None, allow_null=True, help_text="Or an entry of the audit log.")
    since = serializers.DateField(default=None, allow_null=True, help_text="From this day on.")
    even_if_changed = serializers.BooleanField(
        default=False, help_text="Also where others have changed the text since."
    )


class ApplySerializer(serializers.Serializer[None]):
    exclude = serializers.ListField(
        child=number(), default=list, max_length=MAX_CHOSEN, help_text="Proposals to leave out."
    )


class ScanSerializer(serializers.ModelSerializer[Scan]):
    kind = serializers.CharField(help_text=f"One of {', '.join(Scan.Kind.values)}.")
    state = serializers.CharField(help_text=f"One of {', '.join(Scan.State.values)}.")
    proposals = serializers.SerializerMethodField(help_text="How many have each status.")

    class Meta:
        model = Scan
        fields = ["id", "kind", "options", "state", "counts", "proposals", "job", "event"]
        read_only_fields = fields

    def get_proposals(self, scan: Scan) -> dict[str, int]:
        return tally_of(scan)


class ProposalSerializer(serializers.ModelSerializer[Proposal]):
    segment = serializers.CharField(source="revision.segment.key")
    position = serializers.IntegerField(source="revision.segment.position")
    before = serializers.CharField(source="revision.text")
    status = serializers.CharField(help_text=f"One of {', '.join(Proposal.Status.values)}.")

    class Meta:
        model = Proposal
        fields = ["id", "segment", "position", "before", "text", "is_final", "status"]


class FaultSerializer(serializers.ModelSerializer[Fault]):
    segment = serializers.CharField(source="revision.segment.key")
    position = serializers.IntegerField(source="revision.segment.position")
    text = serializers.CharField(source="revision.text")
    check = serializers.CharField(source="name")

    class Meta:
        model = Fault
        fields = ["segment", "position", "text", "check", "findings"]
