"""What `multitext doctor` checks here."""

from collections.abc import Iterator

from allauth.mfa.models import Authenticator

from multitext.accounts.cipher import UnreadableError, decrypt
from multitext.accounts.two_factor import PURPOSE


def authenticators_can_be_read() -> Iterator[str]:
    """The site's secret key opens each authenticator app's key."""
    apps = Authenticator.objects.filter(type=Authenticator.Type.TOTP)
    for username, data in apps.values_list("user__username", "data"):
        try:
            decrypt(data["secret"], purpose=PURPOSE)
        except UnreadableError:
            yield (
                f"{username} cannot sign in with a code. Put the earlier secret key back, or run "
                f"`multitext user reset-two-factor {username}`."
            )
