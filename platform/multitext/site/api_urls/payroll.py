from django.urls import path
from rest_framework.routers import SimpleRouter

from multitext.payroll.api import months
from multitext.payroll.api.bonuses import BonusViewSet
from multitext.payroll.api.decisions import LateWorkViewSet, PayBatchViewSet
from multitext.payroll.api.rates import PayLanguageView, RateViewSet

router = SimpleRouter(use_regex_path=False)
router.register("pay/rates", RateViewSet, "rate")
router.register("pay/bonuses", BonusViewSet, "bonus")
router.register("pay/late", LateWorkViewSet, "late-work")
router.register("pay/batches", PayBatchViewSet, "pay-batch")

urlpatterns = [
    *router.urls,
    path("pay/languages/<slug:project>/", PayLanguageView.as_view(), name="pay-language"),
    path("pay/months/", months.MonthsView.as_view(), name="pay-months"),
    path("pay/months/<str:month>/", months.MonthView.as_view(), name="pay-month"),
    path("pay/months/<str:month>/close/", months.CloseView.as_view(), name="close-month"),
    path("pay/statements/<int:statement>/", months.StatementView.as_view(), name="statement"),
    path("pay/export/", months.PayExportView.as_view(), name="pay-export"),
    path("earnings/", months.EarningsView.as_view(), name="earnings"),
]
