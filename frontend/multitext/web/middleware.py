from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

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
