"""Every sentence that the scripts under help/ show, here so that gettext translates it."""

from django.utils.translation import gettext_lazy as _

HELP_WORDING = {
    "help.fix": _("Fix"),
}
