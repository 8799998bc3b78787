from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import translation
from django.utils.cache import patch_vary_headers

Handler = Callable[[HttpRequest], HttpResponseBase]

STRICT = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
# The API's one page is Swagger UI, which styles itself inline.
SWAGGER = f"{STRICT}; style-src 'self' 'unsafe-inline'"


def content_security_policy(get_response: Handler) -> Handler:
    """Let a page load nothing from another host, and run no code that is written inside it."""

    def add_policy(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if response.get("Content-Type", "").startswith("text/html"):
            in_api = request.resolver_match and "api" in request.resolver_match.namespaces
            response.setdefault("Content-Security-Policy", SWAGGER if in_api else STRICT)
        return response

    return add_policy


def interface_language(get_response: Handler) -> Handler:
    """Answer in the account's language, else the one picked on this device, else the browser's."""

    def speak(request: HttpRequest) -> HttpResponseBase:
        language = _language_of(request)
        with translation.override(language):
            response = get_response(request)
        response.setdefault("Content-Language", language)
        patch_vary_headers(response, ["Accept-Language"])
        return response

    return speak


def _language_of(request: HttpRequest) -> str:
    # Without a session cookie, as with a token, the user is anonymous and costs no query.
    language = getattr(request.user, "language", "")
    if language not in dict(settings.LANGUAGES):
        language = translation.get_language_from_request(request)
    if request.path_info.startswith("/admin/") and language in settings.ADDED_LANGUAGES:
        return settings.LANGUAGE_CODE  # Django's admin would be English, mirrored
    return language
