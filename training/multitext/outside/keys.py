"""Keys are stored encrypted, so that a copy of the database alone gives none away."""

from base64 import urlsafe_b64encode

from cryptography.fernet import Fernet, InvalidToken
from django.utils.crypto import salted_hmac
from django.views.decorators.debug import sensitive_variables

from multitext.engines.llm.destinations import Destination
from multitext.errors import RefusalError
from multitext.outside.models import Endpoint


@sensitive_variables()
def seal(key: str) -> str:
    return _cipher().encrypt(key.encode()).decode() if key else ""


@sensitive_variables()
def unseal(endpoint: Endpoint) -> str:
    try:
        return _cipher().decrypt(endpoint.sealed_key).decode() if endpoint.sealed_key else ""
    except InvalidToken:
        raise RefusalError(
            f"The key of {endpoint} cannot be read, because the site's secret key has changed. "
            f"The site's operator can enter it again with `multitext endpoint key {endpoint}`."
        ) from None


@sensitive_variables()
def destination_of(endpoint: Endpoint, key: str) -> Destination:
    """Refuses one that cannot be used."""
    limits = endpoint.per_minute, endpoint.concurrency
    return Destination(endpoint.protocol, endpoint.url, endpoint.model, key, *limits)


def _cipher() -> Fernet:
    derived = salted_hmac("multitext.outside.keys", "endpoint keys", algorithm="sha256")
    return Fernet(urlsafe_b64encode(derived.digest()))
