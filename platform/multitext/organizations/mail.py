"""The email that carries an invitation."""

import logging
from datetime import timedelta

from django.conf import settings
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from multitext.errors import RefusalError
from multitext.organizations.models import Invitation

MAX_A_DAY = 500

logger = logging.getLogger(__name__)


def send_invitation(invitation: Invitation, link: str, language: str) -> None:
    if not settings.EMAIL_URL:
        raise RefusalError(_("This site sends no email. Leave the address out to get a link."))
    lately = Invitation.objects.filter(created_at__gt=timezone.now() - timedelta(days=1))
    if lately.exclude(email="").count() >= MAX_A_DAY:
        message = _("An organization sends at most %(count)s emails a day. Use a link instead.")
        raise RefusalError(message % {"count": MAX_A_DAY})
    organization = invitation.organization
    name = " ".join(organization.name.split())  # a header holds one line
    with translation.override(language), timezone.override(organization.time_zone):
        subject = _("Invitation to join %(organization)s") % {"organization": name}
        context = {"organization": name, "invitation": invitation, "link": link}
        body = render_to_string("organizations/invitation.txt", context)
    try:
        send_mail(subject, body.strip(), None, [invitation.email])
    except OSError as error:
        logger.warning("An invitation was not sent: %r", error)
        message = _(
            "The email could not be sent. Try again, or leave the address out to get a link."
        )
        raise RefusalError(message) from error
