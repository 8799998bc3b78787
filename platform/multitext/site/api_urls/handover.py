from django.urls import path

from multitext.handover.api import ProjectExportsView, ReturnSheetView, TakeSheetView

urlpatterns = [
    path("projects/<slug:project>/exports/", ProjectExportsView.as_view(), name="project-exports"),
    path("spreadsheet/", TakeSheetView.as_view(), name="take-sheet"),
    path("spreadsheet/return/", ReturnSheetView.as_view(), name="return-sheet"),
]
