"""People in browsers of their own, who follow links."""

import re

from django.test import Client

from multitext.accounts.actions import set_password

PASSWORD = "a long walk to the river"
OWN_PASSWORD = "two boats on the water"
TEAM = "/orgs/nko/team/"


def browser_of(member):
    client = Client()
    client.force_login(member.user)
    return client


def with_password(member):
    set_password(member.user, PASSWORD)
    return member


def secret_on(page):
    return re.search(r'id="secret" value="([^"]+)"', page.text)[1]


def chosen(password):
    return {"password": password, "password_again": password}


def sign_up(link, username, **typed):
    client = Client()
    client.page = client.post(link, {"username": username, **chosen(PASSWORD), **typed})
    return client


def join_with_own_password(client, link, **typed):
    return client.post(link, {"old_password": PASSWORD, **chosen(OWN_PASSWORD), **typed})


def use_password_link(link, password=PASSWORD):
    """Return the browser that the link signed in, if it did."""
    client = Client()
    form = client.get(link, follow=True).request["PATH_INFO"]
    client.post(form, {"password1": password, "password2": password})
    return client if "_auth_user_id" in client.session else None


def languages(*rows):
    """What the team's forms send for these languages."""
    fields = {
        f"form-{n}-{name}": value for n, row in enumerate(rows) for name, value in row.items()
    }
    return {"form-TOTAL_FORMS": len(rows), "form-INITIAL_FORMS": 0, **fields}
