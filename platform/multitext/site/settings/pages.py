"""Apps, middleware, templates and interface languages."""

from typing import Any

from django.conf import global_settings
from django.conf.locale import LANG_INFO

from multitext.site.settings.accounts import OIDC_ISSUER
from multitext.site.settings.security import SESSION_COOKIE_SECURE

INSTALLED_APPS = [
    "multitext.workspace",
    "multitext.web",
    "multitext.drafts",
    "multitext.synthesis",
    "multitext.spotchecks",
    "multitext.experiments",
    "multitext.outside",
    "multitext.archives",
    "multitext.volunteers",
    "multitext.releases",
    "multitext.payroll",
    "multitext.handover",
    "multitext.oversight",
    "multitext.preparation",
    "multitext.lexicon",
    "multitext.conventions",
    "multitext.glossary",
    "multitext.memory",
    "multitext.reports",
    "multitext.workflows",
    "multitext.datasets",
    "multitext.jobs",
    "multitext.organizations",
    "multitext.accounts",
    "multitext.site.admin.OperatorAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    # Also while they are off, so that the tables, and with them backups, are the same everywhere.
    "allauth.mfa",
    "allauth.socialaccount",
    *(["allauth.socialaccount.providers.openid_connect"] if OIDC_ISSUER else []),
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "multitext.workspace.release.serve_release",
    "multitext.site.monitoring.access.log_requests",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "multitext.web.middleware.interface_language",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "multitext.web.middleware.content_security_policy",
    "multitext.workspace.key.key_middleware",
    "allauth.account.middleware.AccountMiddleware",
    "multitext.accounts.two_factor.require_second_factor",
]
ROOT_URLCONF = "multitext.site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # served from the packages, with no collectstatic step
TIME_ZONE = "UTC"

# Interface languages

ADDED_LANGUAGES: dict[str, Any] = {
    "nqo": {"code": "nqo", "name": "Nko", "name_local": "ߒߞߏ", "bidi": True},
    "sat": {"code": "sat", "name": "Santali", "name_local": "ᱥᱟᱱᱛᱟᱲᱤ", "bidi": False},
    "zgh": {"code": "zgh", "name": "Tamazight", "name_local": "ⵜⴰⵎⴰⵣⵉⵖⵜ", "bidi": False},
}
LANG_INFO.update(ADDED_LANGUAGES)
LANGUAGE_CODE = "en"
LANGUAGES = [(code, LANG_INFO[code]["name"]) for code in ("en", "fr", "es", "ar", "nqo")]
LANGUAGES_BIDI = [*global_settings.LANGUAGES_BIDI, "nqo"]
FORMAT_MODULE_PATH = "multitext.web.numbers"
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
LANGUAGE_COOKIE_SECURE = SESSION_COOKIE_SECURE
