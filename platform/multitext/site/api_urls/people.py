from django.urls import path
from rest_framework.routers import SimpleRouter

from multitext.archives.api import ArchiveView
from multitext.organizations.api.invitations import InvitationViewSet
from multitext.organizations.api.members import MemberViewSet, MeView, QualificationViewSet
from multitext.organizations.api.organizations import SettingsView
from multitext.organizations.api.tokens import TokenViewSet
from multitext.volunteers.api import JoinLinkView

router = SimpleRouter(use_regex_path=False)
router.register("members", MemberViewSet, "member")
router.register("members/<str:username>/qualifications", QualificationViewSet, "qualification")
router.register("invitations", InvitationViewSet, "invitation")
router.register("tokens", TokenViewSet, "token")

urlpatterns = [
    path("", SettingsView.as_view(), name="organization"),
    path("me/", MeView.as_view(), name="me"),
    path("archive/", ArchiveView.as_view(), name="archive"),
    path("projects/<slug:project>/join-link/", JoinLinkView.as_view(), name="join-link"),
    *router.urls,
]
