from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from multitext.organizations.api.inputs import NameField, read
from multitext.organizations.api.viewsets import OrganizationViewSet
from multitext.organizations.queries import member_named
from multitext.payroll import queries
from multitext.payroll.actions.bonuses import add_bonus, delete_bonus
from multitext.payroll.api.fields import AmountField, MonthField
from multitext.payroll.models import Bonus
from multitext.payroll.models.statements import MAX_REASON_LENGTH


class BonusSerializer(serializers.Serializer[Bonus]):
    id = serializers.IntegerField(read_only=True)
    member = NameField(member_named, help_text="A username.")
    month = MonthField(required=False)
    amount = AmountField(help_text="Negative for a deduction.")
    currency = serializers.CharField(max_length=3)
    reason = serializers.CharField(max_length=MAX_REASON_LENGTH)


class BonusViewSet(OrganizationViewSet[Bonus]):
    serializer_class = BonusSerializer
    lookup_url_kwarg = "bonus"
    lookup_value_converter = "int"

    @extend_schema(request=BonusSerializer)
    def create(self, request: Request) -> Response:
        """Add a bonus or a deduction to an open month, by default the current one."""
        bonus = add_bonus(self.member, **read(BonusSerializer, request.data))
        return self.show(bonus, status.HTTP_201_CREATED)

    def destroy(self, request: Request, bonus: int) -> Response:
        """Delete a bonus or a deduction while its month is open."""
        delete_bonus(self.member, queries.numbered(queries.bonuses(), bonus))
        return Response(status=status.HTTP_204_NO_CONTENT)
