"""Settings as another environment would make them, and an authenticator app."""

import os
import runpy
from contextlib import contextmanager
from importlib import reload
from unittest.mock import patch

from allauth.mfa.totp.internal import auth
from django.test import override_settings
from django.urls import clear_url_caches

from multitext.site import urls
from multitext.site.settings import accounts

PASSWORD = "rain on the roof"


@contextmanager
def signing_in_with(**environment):
    def load_urls():
        reload(urls)
        clear_url_caches()

    with patch.dict(os.environ, environment):
        made = runpy.run_path(accounts.__file__)
    try:
        with override_settings(**{name: made[name] for name in made if name.isupper()}):
            load_urls()
            yield
    finally:
        load_urls()


def app_code(secret, step=1):
    """A code works once. The site takes those of steps 0 to 2, of which 1 is the present."""
    counter = sorted(auth.yield_hotp_counters_from_time())[step]
    return auth.format_hotp_value(auth.hotp_value(secret, counter))


def sign_in(client, username, **more):
    form = {"login": username, "password": PASSWORD, **more}
    return client.post("/accounts/login/", form, follow=True)


def is_signed_in(client, user):
    return client.session.get("_auth_user_id") == str(user.pk)
