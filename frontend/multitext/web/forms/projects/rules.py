"""Each workflow in plain words, and the settings that are its own."""

from dataclasses import fields
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from multitext.workflows.actions.projects import FIXED_SETTINGS
from multitext.workflows.models import Project
from multitext.workflows.rules import WORKFLOWS

EXPLANATIONS = {
    "copyedit": _(
        "One member translates, and two others review. If either changes the text, a third "
        "reviews it too."
    ),
    "correction": _(
        "Members correct a translation that the dataset already has, and a senior reviewer "
        "makes spot checks."
    ),
    "peer": _(
        "Anyone translates, and two approvals accept a text. An edit starts the approvals again."
    ),
}
LABELS = {
    "passes": _("Members who correct each segment"),
    "spot_check_percent": _("Percentage that a level-3 reviewer checks"),
    "edit_limit": _("Edits before a level-3 reviewer decides"),
    "accepts_pairs": _("Members may add their own sentence pairs"),
    "members_may_return": _("Small team: a member may work on a segment again"),
}


def settings_of(workflow: str) -> list[str]:
    rules = WORKFLOWS[workflow]
    return [*(each.name for each in fields(rules)), *["accepts_pairs"] * rules.takes_pairs]


def changeable_settings_of(workflow: str) -> list[str]:
    return [name for name in settings_of(workflow) if name not in FIXED_SETTINGS]


def setting_field(name: str) -> forms.Field:
    """With the model's own default and limits."""
    stored: Any = Project._meta.get_field(name)
    if isinstance(stored.default, bool):
        return forms.BooleanField(label=LABELS[name], required=False, initial=stored.default)
    # The first of each kind is the model's, and Django adds the database's wider ones.
    limits = {each.code: each.limit_value for each in reversed(stored.validators)}
    return forms.IntegerField(label=LABELS[name], initial=stored.default, **limits)
