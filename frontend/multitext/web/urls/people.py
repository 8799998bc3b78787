from django.urls import include, path

from multitext.web.views import joining, organizations, team, tokens, volunteers

in_organization = [
    path("team/", team.overview, name="team"),
    path("team/invite/", team.invite, name="invite"),
    path("team/invitations/<int:invitation>/revoke/", team.revoke, name="revoke_invitation"),
    path("team/members/<str:username>/", team.edit, name="member"),
    path("team/members/<str:username>/active/", team.set_active, name="set_member_active"),
    path("team/members/<str:username>/password/", team.reset_password, name="reset_password"),
    path("tokens/", tokens.overview, name="tokens"),
    path("tokens/<int:token>/revoke/", tokens.revoke, name="revoke_token"),
    path("settings/", organizations.settings, name="settings"),
    path("settings/archive/", organizations.archive, name="archive"),
    path("projects/<slug:project>/volunteers/", volunteers.overview, name="volunteers"),
    path("projects/<slug:project>/volunteers/close/", volunteers.close, name="close_to_volunteers"),
]
urlpatterns = [
    path("new-organization/", organizations.create, name="new_organization"),
    path("join/<str:secret>/", joining.invitation, name="invitation"),
    path("volunteer/<int:number>/<str:key>/", volunteers.join, name="volunteer"),
    path("orgs/<slug:org>/", include(in_organization)),
]
