from allauth.account import urls as allauth_urls
from django.conf import settings
from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path

from multitext.site.monitoring import health, scraping

handler500 = "multitext.site.serving.outages.server_error"

# Addresses are not verified, so only those who make an account may say what its address is.
accounts: list[URLPattern | URLResolver] = [
    each for each in allauth_urls.urlpatterns if "email" not in str(each.pattern)
]
if settings.TWO_FACTOR != "off":
    accounts.append(path("2fa/", include("allauth.mfa.urls")))
if settings.OIDC_ISSUER:
    accounts.append(path("", include("multitext.accounts.oidc")))

urlpatterns = [
    path("api/", include("multitext.site.api_urls")),
    path("livez", health.livez, name="livez"),
    path("healthz", health.healthz, name="healthz"),
    path("readyz", health.readyz, name="readyz"),
    path("metrics", scraping.metrics, name="metrics"),
    path("accounts/", include(accounts)),
    path("admin/", admin.site.urls),
    path("", include("multitext.workspace.urls")),
    path("", include("multitext.web.urls")),
]
