from django.http import FileResponse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.datasets.api.exports import DOWNLOAD
from multitext.organizations.api.base import OrganizationView
from multitext.organizations.api.inputs import read
from multitext.organizations.models import Role
from multitext.payroll import exports, queries
from multitext.payroll.accounts import Accounts
from multitext.payroll.actions.closing import close_month, mark_paid
from multitext.payroll.api.bonuses import BonusSerializer
from multitext.payroll.api.fields import AmountField, MonthField, VerdictSerializer
from multitext.payroll.months import parse_month
from multitext.payroll.sheets import SHEETS


class LineSerializer(serializers.Serializer[object]):
    month = MonthField()
    project = serializers.CharField(source="project.slug")
    round = serializers.IntegerField(help_text="0 is the translation.")
    segments = serializers.IntegerField()
    words = serializers.IntegerField(help_text="0 unless the price is per word.")
    is_voluntary = serializers.BooleanField(help_text="It needs no rate.")
    per = serializers.CharField()
    price = AmountField(allow_null=True)
    amount = serializers.CharField(allow_null=True, help_text="Exact. Null without a rate.")
    currency = serializers.CharField()


class PayslipSerializer(serializers.Serializer[object]):
    id = serializers.IntegerField(source="statement.pk", allow_null=True, help_text="Once closed.")
    month = MonthField()
    username = serializers.CharField(source="member")
    totals = serializers.DictField(child=serializers.CharField(), help_text="By currency.")
    translations = serializers.IntegerField()
    reviews = serializers.IntegerField()
    unrated = serializers.IntegerField()
    work = LineSerializer(many=True)
    adjustments = LineSerializer(many=True)
    bonuses = BonusSerializer(many=True)
    paid_at = serializers.DateTimeField(allow_null=True)


class MonthSerializer(serializers.Serializer[object]):
    month = MonthField()
    is_closed = serializers.BooleanField()
    is_counting = serializers.BooleanField(help_text="The figures are provisional: ask again.")
    totals = serializers.DictField(child=serializers.CharField(), help_text="By currency.")
    unrated = serializers.IntegerField()


class WholeMonthSerializer(MonthSerializer):
    statements = PayslipSerializer(source="payslips", many=True)


class PayExportSerializer(serializers.Serializer[None]):
    sheet = serializers.ChoiceField(list(SHEETS), default="totals")
    format = serializers.ChoiceField(exports.FORMATS)
    month = MonthField(required=False)


class MonthsView(OrganizationView):
    @extend_schema(responses=MonthSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Each month's totals, the latest first."""
        accounts = Accounts()
        return Response(MonthSerializer(map(accounts.month, accounts.months()), many=True).data)


class MonthView(OrganizationView):
    @extend_schema(responses=WholeMonthSerializer)
    def get(self, request: Request, month: str) -> Response:
        """A month's statements."""
        return Response(WholeMonthSerializer(Accounts().month(parse_month(month))).data)


class CloseView(OrganizationView):
    @extend_schema(request=None, responses=WholeMonthSerializer)
    def post(self, request: Request, month: str) -> Response:
        """Close a month for good. If it is the current one, later work goes to the next."""
        closing = close_month(self.member, parse_month(month))
        return Response(WholeMonthSerializer(Accounts().month(closing.month)).data)


class StatementView(OrganizationView):
    @extend_schema(request=VerdictSerializer, responses=PayslipSerializer)
    def patch(self, request: Request, statement: int) -> Response:
        """Mark a closed statement as paid, or take the mark back."""
        found = queries.numbered(queries.statements(), statement)
        mark_paid(self.member, [found], **read(VerdictSerializer, request.data))
        payslip = Accounts(found.member).payslip(found.month, found.member)
        return Response(PayslipSerializer(payslip).data)


class EarningsView(OrganizationView):
    required_role = Role.TRANSLATOR

    @extend_schema(responses=WholeMonthSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The caller's own statements, the latest month first."""
        accounts = Accounts(self.member)
        months = map(accounts.month, accounts.months())
        return Response(WholeMonthSerializer(months, many=True).data)


class PayExportView(OrganizationView):
    @extend_schema(parameters=[PayExportSerializer], responses=DOWNLOAD)
    def get(self, request: Request) -> FileResponse:
        """Download the totals, the lines or Fria||el's accounting columns, of a month or of all."""
        return exports.download(**read(PayExportSerializer, request.query_params))
