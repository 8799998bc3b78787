"""Every sentence that the editor and its help show, here so that gettext translates it."""

from django.utils.translation import gettext_lazy as _

CHECKS = {
    "look_alike": _("Look-alike character"),
    "foreign_script": _("Letters of another script"),
    "spacing": _("Spacing"),
    "number": _("A number differs from the source"),
    "copied_source": _("This is the same as the source"),
    "length": _("Unusual length for this source"),
    "term_missing": _("Glossary term not used"),
    "term_discouraged": _("The glossary advises against this"),
}

HELP_WORDING = {
    **{f"check.{name}": text for name, text in CHECKS.items()},
    "round.amend": _("Amend"),
    "leave.segment": _("Skip"),
    "leave.amendment": _("Cancel"),
    "help.warnings": _("Warnings: {count}"),
    "help.fix": _("Fix"),
    "help.use": _("Use"),
    "help.undo": _("Undo"),
    "help.avoid": _("Avoid:"),
    "help.look_up": _("Search"),
    "help.unchanged": _("No change"),
    "machine.offered": _("Machine draft"),
    "machine.edited": _("From a machine draft"),
    "machine.untouched": _("Untouched machine draft"),
    "machine.change": _("Changed: {percent}"),
    "search.running": _("Searching…"),
    "search.found": _("Found: {count}"),
    "search.offline": _("Search needs a connection. Try again when you are online."),
    "term.sent": _("Your term was sent."),
    "comment.you": _("You"),
    "flag.bad_source": _("Bad source"),
    "flag.question": _("Question"),
}
