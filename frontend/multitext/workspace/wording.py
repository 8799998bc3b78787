"""Every sentence that the workspace's scripts show, here so that gettext translates it."""

from django.utils.translation import gettext_lazy as _

from multitext.datasets.models import Column
from multitext.workflows.sync.messages import Idle
from multitext.workspace.help_wording import HELP_WORDING

CONNECTION = {
    "connecting": _("Connecting"),
    "online": _("Online"),
    "offline": _("Offline"),
    "failing": _("Server trouble"),
    "signed_out": _("Signed out"),
    "no_access": _("No access"),
}

# Why a tab is empty: the server's reason or, when the server cannot be asked, the connection's.
EMPTY = {
    Idle.AWAY: _("You are marked as away. Tell your coordinator when you are ready for work."),
    Idle.NO_LANGUAGE: _("You have no target language yet. Ask your coordinator to give you one."),
    Idle.NOT_QUALIFIED: _("You are not set up for this kind of work. Your coordinator can add it."),
    Idle.NO_PROJECT: _("There is no project in your languages yet. New work will appear here."),
    Idle.PAUSED: _("Your coordinator has paused this work. It will come back here."),
    Idle.RESERVED: _("The remaining segments are reserved for other members."),
    Idle.SKIPPED: _("Only segments that you skipped are left. They go to others first."),
    Idle.NEEDED_LATER: _(
        "The team needs you for a later review of the remaining segments, "
        "so others do this round. They will reach you under Review."
    ),
    Idle.OWN_WORK: _("You have already worked on the waiting segments, so they go to others."),
    Idle.GRACE: _("New texts stay with their authors for a short while. They will appear here."),
    Idle.HELD_BY_OTHERS: _(
        "Other members hold the remaining segments. Any that they give back will appear here."
    ),
    Idle.AWAITING_TRANSLATION: _("Segments will appear here as others translate them."),
    Idle.LEVEL_TOO_LOW: _("The remaining reviews need a higher review level than yours."),
    Idle.FINISHED: _("All of this work is done. Thank you!"),
    "looking": _("Looking for work…"),
    "offline": _(
        "You are offline, and this device has no more segments. "
        "Your work is saved, and more will arrive when the connection is back."
    ),
    "failing": _("The server is in trouble. Your work is saved, and this page keeps trying."),
    "signed_out": _("Sign in again to get more work."),
    "no_access": _("You get no work while you are not a member of this organization."),
}

WORDING = {
    **HELP_WORDING,
    **{f"connection.{state}": text for state, text in CONNECTION.items()},
    **{f"empty.{reason}": text for reason, text in EMPTY.items()},
    "unsent": _("Unsent: {count}"),
    "segment": _("Segment {key}"),
    "round.translate": _("Translation"),
    "round.review": _("Review {round}"),
    "refusal.empty": _("Type a text first, or skip this segment."),
    "refusal.too_long": _("A text holds at most {limit} characters."),
    "notice.kept": _("Kept as a suggestion"),
    "notice.rejected": _("Not accepted"),
    "notice.draft": _("Draft not submitted"),
    "draft.revoked": _("This segment is no longer reserved for you. You can still submit it."),
    "draft.skipped": _("You skipped this segment. You can still submit it."),
    "draft.amendment": _("You began to amend this text."),
    "recent.unsent": _("Not sent yet"),
    "recent.sent": _("Sent"),
    "recent.finished": _("Finished"),
    "recent.kept": _("Kept as a suggestion"),
    "later.changed": _("Changed in review {round}"),
    "later.same": _("Approved in review {round}"),
    "later.coordinator": _("Changed by a coordinator"),
    **{f"origin.{each}": each.label for each in (Column.Origin.MACHINE, Column.Origin.SYNTHETIC)},
    "pair.added": _("Thank you! You can follow your pair under Recent."),
    "pin.invalid": _("Type the same PIN twice, with 4 digits or more."),
    "pin.saved": _("Your PIN is saved."),
    "pin.removed": _("Your PIN is removed."),
    "file.added": _("The work in this file is now on this device."),
    "file.foreign": _("This file is from another member or another organization."),
    "file.unreadable": _("This is not a file of unsent work, or it is damaged or too large."),
}

DOOR_WORDING = {
    "pin.wrong": _("Wrong PIN."),
    "pin.wait": _("Too many wrong tries. Minutes to wait: {minutes}"),
}
