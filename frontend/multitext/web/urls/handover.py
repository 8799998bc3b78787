from django.urls import path

from multitext.web.views import handover

PROJECT = "orgs/<slug:org>/projects/<slug:project>/files/"

urlpatterns = [
    path(PROJECT, handover.files, name="handover"),
    path(PROJECT + "export/", handover.export, name="export"),
    path(PROJECT + "import/", handover.send, name="import_work"),
    path("orgs/<slug:org>/spreadsheet/", handover.spreadsheet, name="spreadsheet"),
    path("orgs/<slug:org>/spreadsheet/take/", handover.take, name="take_sheet"),
]
