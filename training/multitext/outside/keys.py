"""Keys are stored encrypted, so that a copy of the database alone gives none away."""

from django.views.decorators.debug import sensitive_variables

from multitext.accounts.cipher import UnreadableError, decrypt, encrypt
from multitext.engines.llm.destinations import Destination
from multitext.errors import RefusalError
from multitext.languages.wording import worded
from multitext.outside.models import Endpoint

PURPOSE = "endpoint keys"


@sensitive_variables()
def seal(key: str) -> str:
    return encrypt(key, purpose=PURPOSE) if key else ""


@sensitive_variables()
def unseal(endpoint: Endpoint) -> str:
    try:
        return decrypt(endpoint.sealed_key, purpose=PURPOSE) if endpoint.sealed_key else ""
    except UnreadableError:
        raise RefusalError(
            worded(
                "The key of {endpoint} cannot be read, because the site's secret key has changed. "
                "The site's operator can enter it again with `multitext endpoint key {endpoint}`.",
                endpoint=endpoint,
            )
        ) from None


@sensitive_variables()
def destination_of(endpoint: Endpoint, key: str) -> Destination:
    """Refuses one that cannot be used."""
    limits = endpoint.per_minute, endpoint.concurrency
    return Destination(endpoint.protocol, endpoint.url, endpoint.model, key, *limits)
