import json
from typing import Any

from django import forms
from rest_framework import serializers

from multitext.preparation.models import Run, RunNote
from multitext.preparation.queries import NOTE_FORMATS
from multitext.preparation.registry import TOOLS


class ToolOptionSerializer(serializers.Serializer[forms.BoundField]):
    name = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    help_text = serializers.CharField()  # type: ignore[assignment]
    default = serializers.JSONField(source="field.initial")
    choices = serializers.SerializerMethodField(help_text="If there is a list to choose from.")

    def get_choices(self, option: forms.BoundField) -> list[str]:
        return [value for value, _ in getattr(option.field, "choices", ()) if value]


class ToolSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(source="tool.name")
    summary = serializers.CharField(source="tool.summary")
    options = ToolOptionSerializer(many=True)


class ToolStartSerializer(serializers.Serializer[None]):
    tool = serializers.ChoiceField(list(TOOLS))
    options = serializers.DictField(default=dict, help_text="Those that differ from the defaults.")

    def validate_options(self, options: dict[str, Any]) -> dict[str, Any]:
        """A text field's checks refuse what no database stores."""
        serializers.CharField().run_validation(json.dumps(options, ensure_ascii=False))
        return options


class ToolRunSerializer(serializers.ModelSerializer[Run]):
    started_by = serializers.CharField(source="started_by.user.username", allow_null=True)
    seed = serializers.IntegerField(allow_null=True)

    class Meta:
        model = Run
        fields = [
            *("id", "tool", "options", "seed", "recipe", "inputs", "outputs", "counts"),
            *("version", "started_by", "created_at"),
        ]


class WholeToolRunSerializer(ToolRunSerializer):
    class Meta(ToolRunSerializer.Meta):
        fields = [*ToolRunSerializer.Meta.fields, "report"]


class RunNoteSerializer(serializers.ModelSerializer[RunNote]):
    texts = serializers.SerializerMethodField(help_text="By language.")

    class Meta:
        model = RunNote
        fields = ["source", "key", "status", "reason", "detail", "texts"]

    def get_texts(self, note: RunNote) -> dict[str, str]:
        return dict(note.texts)


class NoteFilterSerializer(serializers.Serializer[None]):
    status = serializers.ChoiceField(RunNote.Status.values, required=False)
    reason = serializers.CharField(required=False, max_length=32)


class NoteExportSerializer(NoteFilterSerializer):
    format = serializers.ChoiceField(NOTE_FORMATS, default=NOTE_FORMATS[0])
