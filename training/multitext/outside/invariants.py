"""What `multitext doctor` checks here."""

from collections.abc import Iterator

from multitext.errors import RefusalError
from multitext.outside.keys import unseal
from multitext.outside.models import Endpoint


def keys_can_be_read() -> Iterator[str]:
    """The site's secret key opens each endpoint's key."""
    for endpoint in Endpoint.objects.all():
        try:
            unseal(endpoint)
        except RefusalError as error:
            yield str(error)
