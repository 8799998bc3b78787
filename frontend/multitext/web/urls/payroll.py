from django.urls import include, path

from multitext.web.views.payroll import decisions, months, rates, statements

pay = [
    path("", months.overview, name="payroll"),
    path("export/", months.export, name="pay_export"),
    path("months/<str:month>/", months.month_page, name="pay_month"),
    path("months/<str:month>/close/", months.close, name="close_month"),
    path("months/<str:month>/paid/", months.paid, name="mark_paid"),
    path("months/<str:month>/members/<str:username>/", statements.statement, name="statement"),
    path("bonuses/<int:bonus>/delete/", statements.remove_bonus, name="delete_bonus"),
    path("rates/", rates.overview, name="rates"),
    path("rates/<int:rate>/delete/", rates.delete, name="delete_rate"),
    path("rates/languages/<slug:project>/", rates.language, name="pay_language"),
    path("late/", decisions.late, name="late_work"),
    path("batches/", decisions.batches, name="pay_batches"),
    path("batches/<int:pay_batch>/", decisions.batch, name="pay_batch"),
]

urlpatterns = [
    path("orgs/<slug:org>/pay/", include(pay)),
    path("orgs/<slug:org>/earnings/", statements.earnings, name="earnings"),
    path("orgs/<slug:org>/earnings/<str:month>/", statements.own, name="own_statement"),
]
