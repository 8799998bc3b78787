"""Where requests go."""

import re
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from multitext.errors import RefusalError

PROTOCOLS = ("openai", "anthropic")
DEFAULT_PER_MINUTE, MOST_PER_MINUTE = 60, 60_000
DEFAULT_CONCURRENCY, MOST_CONCURRENCY = 4, 64
MAX_KEY = 4_096
PLAIN = re.compile(r"[!-~]*")


@dataclass(frozen=True)
class Destination:
    protocol: str
    url: str
    model: str
    key: str = field(repr=False)
    per_minute: int = DEFAULT_PER_MINUTE
    concurrency: int = DEFAULT_CONCURRENCY

    def __post_init__(self) -> None:
        """No message repeats a value, which could be a key in the wrong place."""
        if self.protocol not in PROTOCOLS:
            raise RefusalError(f"The protocol is {' or '.join(PROTOCOLS)}.")
        if not _is_base_url(self.url):
            raise RefusalError(
                "The address starts with https:// or http://, and has no user name, password, "
                "query or fragment."
            )
        if len(self.key) > MAX_KEY or not PLAIN.fullmatch(self.key):
            raise RefusalError(f"A key has up to {MAX_KEY:,} ASCII characters, and no space.")
        if not 1 <= self.per_minute <= MOST_PER_MINUTE:
            raise RefusalError(f"The rate is from 1 to {MOST_PER_MINUTE:,} requests a minute.")
        if not 1 <= self.concurrency <= MOST_CONCURRENCY:
            raise RefusalError(f"From 1 to {MOST_CONCURRENCY} requests may be under way at once.")


def _is_base_url(url: str) -> bool:
    try:
        parts = urlsplit(url)
        has_host = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    is_bare = bool(PLAIN.fullmatch(url)) and "@" not in parts.netloc and not set("?#") & set(url)
    return parts.scheme in ("http", "https") and has_host and is_bare
