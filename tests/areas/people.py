from multitext.organizations.actions.invitations import invite
from multitext.volunteers.actions import open_to_volunteers
from tests.calls import COORDINATOR, OWNER, TRANSLATOR

SITE_WIDE_ROUTES = ["new-organization/", "join/<str:secret>/", "volunteer/<int:number>/<str:key>/"]
OFFER = {
    "label": "Awa",
    "email": "",
    "places": 2,
    "days": 3,
    "qualifications": [{"language": "nqo_Nkoo"}],
}
CALLS = [
    (TRANSLATOR, "GET", "", None),
    (OWNER, "PATCH", "", {"name": "Nko", "time_zone": "Africa/Conakry"}),
    (TRANSLATOR, "GET", "me/", None),
    (TRANSLATOR, "PATCH", "me/", {"is_away": True}),
    (OWNER, "PATCH", "me/", {"review_limit": 9}),
    (TRANSLATOR, "GET", "members/", None),
    (COORDINATOR, "POST", "members/", {"username": "awa", "name": "Awa", "email": ""}),
    (OWNER, "POST", "members/", {"username": "awa", "role": COORDINATOR}),
    (TRANSLATOR, "GET", "members/{username}/", None),
    (TRANSLATOR, "PATCH", "members/{username}/", {"is_away": True}),
    (COORDINATOR, "PATCH", "members/{username}/", {"is_active": False, "translation_limit": 9}),
    (OWNER, "PATCH", "members/{username}/", {"role": COORDINATOR}),
    (TRANSLATOR, "PUT", "members/{username}/qualifications/{language}/", {"sources": []}),
    (COORDINATOR, "PUT", "members/{username}/qualifications/{language}/", {"verifier_level": 3}),
    (COORDINATOR, "DELETE", "members/{username}/qualifications/{language}/", None),
    (TRANSLATOR, "GET", "tokens/", None),
    (TRANSLATOR, "POST", "tokens/", {"name": "script"}),
    (TRANSLATOR, "DELETE", "tokens/{token}/", None),
    (COORDINATOR, "POST", "members/{username}/reset-password/", None),
    (COORDINATOR, "GET", "invitations/", None),
    (COORDINATOR, "POST", "invitations/", OFFER),
    (OWNER, "POST", "invitations/", {"role": COORDINATOR, "email_language": "fr"}),
    (COORDINATOR, "DELETE", "invitations/{invitation}/", None),
    (OWNER, "POST", "archive/", None),
    (OWNER, "GET", "projects/{project}/join-link/", None),
    (OWNER, "PUT", "projects/{project}/join-link/", {"verifier_level": 1}),
    (OWNER, "DELETE", "projects/{project}/join-link/", None),
]


def fill(tenant):
    invitation, _ = invite(tenant.coordinator, label=f"{tenant.slug}-guest")
    open_to_volunteers(tenant.owner, tenant.campaign.project)
    return {"invitation": invitation.pk}
