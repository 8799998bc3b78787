"""Answers are JSON, or else a download."""

from collections.abc import Iterable
from typing import Any

from rest_framework import negotiation, renderers
from rest_framework.request import Request


class _AsciiRenderer(renderers.JSONRenderer):
    ensure_ascii = True


class JSONRenderer(renderers.JSONRenderer):
    def render(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().render(*args, **kwargs)
        except UnicodeEncodeError:
            # An error message may quote half a surrogate pair, which UTF-8 cannot hold.
            return _AsciiRenderer().render(*args, **kwargs)


class OneRenderer(negotiation.DefaultContentNegotiation):
    """Leaves `?format=` and `Accept: text/csv` to the exports. DRF would refuse both."""

    def select_renderer(
        self,
        request: Request,
        renderers: Iterable[renderers.BaseRenderer],
        format_suffix: str | None = None,
    ) -> tuple[renderers.BaseRenderer, str]:
        renderer = next(iter(renderers))
        return renderer, renderer.media_type
