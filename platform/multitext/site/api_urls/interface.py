from django.urls import path

from multitext.web.interface.api import CatalogView, ContributionView, InterfaceView

urlpatterns = [
    path("interface/", InterfaceView.as_view(), name="interface"),
    path("projects/<slug:project>/interface/", ContributionView.as_view(), name="contribution"),
    path("projects/<slug:project>/interface/po/", CatalogView.as_view(), name="catalog"),
]
