from django.urls import path
from rest_framework.routers import SimpleRouter

from multitext.organizations.api.members import MemberViewSet, MeView, QualificationViewSet
from multitext.organizations.api.organizations import SettingsView
from multitext.organizations.api.tokens import TokenViewSet

router = SimpleRouter(use_regex_path=False)
router.register("members", MemberViewSet, "member")
router.register("members/<str:username>/qualifications", QualificationViewSet, "qualification")
router.register("tokens", TokenViewSet, "token")

urlpatterns = [
    path("", SettingsView.as_view(), name="organization"),
    path("me/", MeView.as_view(), name="me"),
    *router.urls,
]
