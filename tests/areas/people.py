from django.utils import timezone

from multitext.organizations.models import Invitation
from tests.calls import COORDINATOR, OWNER, TRANSLATOR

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
]


def fill(tenant):
    Invitation.objects.create(digest=tenant.slug, expires_at=timezone.now())
    return {}
