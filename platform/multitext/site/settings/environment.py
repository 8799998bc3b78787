"""Read the settings that can be mistyped, and say what is wrong with one."""

import ipaddress
import json
import re
from contextlib import suppress
from importlib.util import find_spec
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

DATA_FOLDER = "multitext.site.data.data_folder.DataFolder"

env = environ.Env()


def url(name: str, *schemes: str, default: str = "") -> str:
    """The message leaves the value out, since it may hold a password."""
    value: str = env.str(name, "") or default
    if value and not re.match(rf"({'|'.join(map(re.escape, schemes))})://", value):
        raise ImproperlyConfigured(f"{name} must start with {schemes[0]}://")
    return value


def site_url() -> str:
    value = url("MULTITEXT_URL", "https", "http", default="http://127.0.0.1:8000").rstrip("/")
    if not re.fullmatch(r"\w+://([\w.-]+|\[[\da-f:]+])(:\d+)?", value):
        raise ImproperlyConfigured("MULTITEXT_URL must look like https://corpus.example.org")
    return value


def database() -> dict[str, Any] | None:
    value = url("DATABASE_URL", "postgres", "postgresql", "sqlite")
    try:
        return env.db_url_config(value) if value else None
    except ValueError as error:
        raise ImproperlyConfigured(f"DATABASE_URL is malformed: {error}") from error


def storage() -> dict[str, Any]:
    value = env.str("MULTITEXT_STORAGE", "")
    with suppress(ValueError):
        match json.loads(value) if value else {"BACKEND": DATA_FOLDER}:
            case {"BACKEND": str(backend)} if backend.startswith("storages.") and not find_spec(
                "storages"
            ):
                raise ImproperlyConfigured("MULTITEXT_STORAGE needs multitext's `s3` extra.")
            case {"BACKEND": str()} as found:
                return dict(found)
    raise ImproperlyConfigured('MULTITEXT_STORAGE must be JSON, with a "BACKEND".')


def oidc_issuer() -> str:
    """The provider's tokens are believed because they come over HTTPS."""
    value: str = env.str("MULTITEXT_OIDC_ISSUER", "").rstrip("/")
    if value and not re.fullmatch(
        r"(https://.{1,190}|http://(127\.0\.0\.1|localhost):\d+(/.*)?)", value
    ):
        raise ImproperlyConfigured("MULTITEXT_OIDC_ISSUER must look like https://id.example.org")
    if value and not env.str("MULTITEXT_OIDC_CLIENT_ID", ""):
        raise ImproperlyConfigured("MULTITEXT_OIDC_ISSUER needs MULTITEXT_OIDC_CLIENT_ID.")
    return value


def choice(name: str, default: str, *others: str) -> str:
    value: str = (env.str(name, "") or default).lower()
    if value not in (default, *others):
        raise ImproperlyConfigured(f"{name} must be one of {', '.join((default, *others))}.")
    return value


def secret(name: str, *, length: int) -> str:
    value: str = env.str(name, "")
    if 0 < len(value) < length:
        raise ImproperlyConfigured(f"{name} must hold at least {length} characters.")
    return value


def proxies() -> list[str]:
    found = [each.strip() for each in env.list("MULTITEXT_PROXIES", default=[])]
    try:
        return [each if each == "*" else str(ipaddress.ip_network(each)) for each in found]
    except ValueError as error:
        raise ImproperlyConfigured(f"MULTITEXT_PROXIES must list addresses: {error}") from error
