from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseNotFound
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache


@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    """For whoever has `MULTITEXT_METRICS_TOKEN`. Until they ask, nothing is imported for it."""
    offered = request.headers.get("Authorization", "")
    if not (
        settings.METRICS_TOKEN
        and constant_time_compare(offered, f"Bearer {settings.METRICS_TOKEN}")
    ):
        return HttpResponseNotFound()
    from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

    from multitext.site.monitoring.metrics import SiteCollector

    return HttpResponse(generate_latest(SiteCollector()), content_type=CONTENT_TYPE_PLAIN_0_0_4)
