"""An operator at Django admin, who fills in its forms as a browser would."""

from html.parser import HTMLParser

from django.test import Client
from django.urls import reverse

from multitext.accounts.actions import create_first_operator


def url(target, page=None):
    """A model's list, a row's page, or another of their pages."""
    is_model = isinstance(target, type)
    page = page or ("changelist" if is_model else "change")
    name = f"admin:{target._meta.app_label}_{target._meta.model_name}_{page}"
    return reverse(name, args=[] if is_model else [target.pk])


class Fields(HTMLParser):
    """What a page's form sends if nobody touches it."""

    def __init__(self, html):
        super().__init__()
        self.values, self.select = {}, None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.values[self.select] = attrs["value"]
        elif tag == "input" and "name" in attrs and "disabled" not in attrs:
            if "checked" in attrs:
                self.values[attrs["name"]] = "on"
            elif attrs["type"] not in ("checkbox", "submit", "file"):
                self.values[attrs["name"]] = attrs.get("value", "")


class Operator(Client):
    def __init__(self):
        super().__init__()
        self.user = create_first_operator("root", "a long enough phrase")
        self.force_login(self.user)

    def submit(self, address, values=None, **more):
        """Open a form, change some fields and send it. None clears a checkbox."""
        filled = {**Fields(self.get(address).text).values, **(values or {}), **more}
        sent = {name: value for name, value in filled.items() if value is not None}
        return self.post(address, sent, follow=True)

    def act(self, action, *rows):
        """Choose an action for some rows of a list, and return the page that follows."""
        chosen = {"action": action, "index": 0, "_selected_action": [row.pk for row in rows]}
        return self.post(url(type(rows[0])), chosen, follow=True).text

    def listed(self, model, **query):
        return list(self.get(url(model), query).context["cl"].result_list)
