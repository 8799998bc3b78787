"""Links that let someone in without a password, to be handed over by any means."""

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.urls import reverse

from multitext.accounts.models import User


def password_link(user: User) -> str:
    """A link at which the user chooses a password. It works once, for a week."""
    key = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return settings.SITE_URL + reverse("account_reset_password_from_key", kwargs=key)
