from rest_framework import serializers

from multitext.reports.causes import Cause
from multitext.workflows.sync.messages import Kind


class RoundStatusSerializer(serializers.Serializer[object]):
    round = serializers.IntegerField(help_text="0 is the translation.")
    waiting = serializers.IntegerField()
    leased = serializers.IntegerField()
    submitted = serializers.IntegerField()


class HoldupSerializer(serializers.Serializer[object]):
    cause = serializers.ChoiceField([cause.value for cause in Cause])
    segments = serializers.IntegerField()
    round = serializers.IntegerField(allow_null=True)
    members = serializers.ListField(child=serializers.CharField())
    message = serializers.CharField()
    remedy = serializers.CharField()


class ProjectStatusSerializer(serializers.Serializer[object]):
    project = serializers.CharField()
    target = serializers.CharField()
    segments = serializers.IntegerField(help_text="In the project's range.")
    finished = serializers.IntegerField()
    without_source = serializers.IntegerField()
    stuck = serializers.IntegerField(help_text="Waiting, and nobody on the team may take them.")
    rounds = RoundStatusSerializer(many=True)
    holdups = HoldupSerializer(many=True)


class DaySerializer(serializers.Serializer[object]):
    day = serializers.DateField()
    submissions = serializers.IntegerField()


class PaceSerializer(serializers.Serializer[object]):
    today = serializers.DateField(help_text="In the organization's time zone.")
    days = DaySerializer(many=True)
    per_day = serializers.FloatField(help_text="Submissions, over the last 14 days.")
    remaining = serializers.IntegerField(help_text="The submissions that are still expected.")
    expected_finish = serializers.DateField(allow_null=True)


class HoldingSerializer(serializers.Serializer[object]):
    username = serializers.CharField()
    translations = serializers.IntegerField()
    reviews = serializers.IntegerField()
    first_expiry = serializers.DateTimeField()


class DashboardSerializer(serializers.Serializer[object]):
    status = ProjectStatusSerializer()
    pace = PaceSerializer()
    holdings = HoldingSerializer(many=True)
    open_flags = serializers.IntegerField()
    kept_suggestions = serializers.IntegerField()


class WorkSerializer(serializers.Serializer[object]):
    month = serializers.CharField()
    project = serializers.CharField()
    username = serializers.CharField()
    kind = serializers.ChoiceField(list(Kind))
    segments = serializers.IntegerField()
