"""Secrets that the site must read back are stored encrypted under its secret key.

A copy of the database alone then gives none away.
"""

from base64 import urlsafe_b64encode
from typing import TYPE_CHECKING

from django.utils.crypto import salted_hmac
from django.views.decorators.debug import sensitive_variables

if TYPE_CHECKING:
    from cryptography.fernet import Fernet


class UnreadableError(Exception):
    """The site's secret key has changed since the secret was stored."""


@sensitive_variables()
def encrypt(secret: str, *, purpose: str) -> str:
    return _cipher(purpose).encrypt(secret.encode()).decode()


@sensitive_variables()
def decrypt(stored: str, *, purpose: str) -> str:
    from cryptography.fernet import InvalidToken

    try:
        return _cipher(purpose).decrypt(stored).decode()
    except InvalidToken:
        raise UnreadableError from None


def _cipher(purpose: str) -> "Fernet":
    from cryptography.fernet import Fernet  # a site that stores no secret never pays for this

    derived = salted_hmac("multitext.accounts.cipher", purpose, algorithm="sha256")
    return Fernet(urlsafe_b64encode(derived.digest()))
