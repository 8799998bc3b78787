"""Settings, all from the environment. With nothing set, everything runs in one process."""

from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from django.conf import global_settings
from django.conf.locale import LANG_INFO
from django.db import models

from multitext.site import environment
from multitext.site.environment import env
from multitext.site.home import home_folder, private_file, secret_key

django_stubs_ext.monkeypatch(extra_classes=[models.JSONField])

HOME = home_folder()
REDIS_URL = environment.url("REDIS_URL", "redis", "rediss")
EMAIL_URL = environment.url("EMAIL_URL", "smtp+tls", "smtp+ssl", "smtp", "consolemail")
SITE_URL = environment.site_url()

# Security

DEBUG = env.bool("MULTITEXT_DEBUG", False)
SECRET_KEY = env.str("MULTITEXT_SECRET_KEY", "") or secret_key(HOME)
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", urlsplit(SITE_URL).hostname or ""]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SITE_URL.startswith("https://")
SESSION_COOKIE_AGE = 30 * 24 * 3600
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 2**20
DATA_UPLOAD_MAX_NUMBER_FILES = 1000
FILE_UPLOAD_HANDLERS = ["django.core.files.uploadhandler.TemporaryFileUploadHandler"]
MAX_UPLOAD_SIZE = 2 * 2**30

# Apps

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
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "multitext.workspace.release.serve_release",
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
STORAGES = {
    "default": environment.storage(),
    "staticfiles": {"BACKEND": "multitext.workspace.release.ReleaseStorage"},
}
WHITENOISE_USE_FINDERS = True  # served from the packages, with no collectstatic step
MEDIA_ROOT = HOME / "files"  # never served as it is: each download checks who asks
FILE_UPLOAD_PERMISSIONS, FILE_UPLOAD_DIRECTORY_PERMISSIONS = 0o600, 0o700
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
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
LANGUAGE_COOKIE_SECURE = SESSION_COOKIE_SECURE

# Database

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
database: dict[str, Any] = environment.database() or {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": private_file(HOME / "db.sqlite3"),
}
if "sqlite" in database["ENGINE"]:
    database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": (
            "PRAGMA page_size=8192;"  # a sixth off the time of an import
            "PRAGMA journal_mode=WAL;"
            "PRAGMA journal_size_limit=67108864;"
            "PRAGMA synchronous=FULL"  # a device forgets its work once the server has answered
        ),
    }
else:
    # Compiling a page's query takes longer than running it.
    database.setdefault("OPTIONS", {}).setdefault("options", "-c jit=off")
DATABASES = {"default": {**database, "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}

# Caches, Channels and Celery

LOCAL_CACHE = {
    "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
    "OPTIONS": {"MAX_ENTRIES": 100_000},
}
REDIS_CACHE = {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": REDIS_URL}
CACHES = {"default": REDIS_CACHE if REDIS_URL else LOCAL_CACHE, "local": LOCAL_CACHE}

# The pub/sub layer, because with redis-py 8 the other one drops idle sockets.
REDIS_LAYER = {
    "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
    "CONFIG": {"hosts": [REDIS_URL]},
}
LOCAL_LAYER = {"BACKEND": "channels.layers.InMemoryChannelLayer"}
CHANNEL_LAYERS = {"default": REDIS_LAYER if REDIS_URL else LOCAL_LAYER}

CELERY_BROKER_URL = REDIS_URL or "memory://localhost"
CELERY_TASK_DEFAULT_QUEUE = "default"
CELERY_TASK_IGNORE_RESULT = True
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"  # fixed intervals need no state file
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": seconds, "options": {"expires": seconds}}
    for task, seconds in {
        "multitext.workflows.tasks.manage_tasks": 15,
        "multitext.workflows.tasks.manage_workflows": 300,
        "multitext.jobs.tasks.run_jobs": 15,
        "multitext.jobs.tasks.discard_old_files": 3600,
        "multitext.reports.tasks.tally_revisions": 20,
        "multitext.oversight.tasks.discard_old_scans": 3600,
        "multitext.preparation.tasks.discard_old_runs": 3600,
        "multitext.payroll.tasks.book_work": 60,
        "multitext.lexicon.tasks.plan_learning": 20,
        "multitext.datasets.tasks.discard_abandoned_imports": 3600,
        "multitext.glossary.tasks.discard_abandoned_dictionaries": 3600,
    }.items()
}

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
ANYONE_CREATES_ORGANIZATIONS = env.bool("MULTITEXT_ANYONE_CREATES_ORGANIZATIONS", False)
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
PASSWORD_RESET_TIMEOUT = 7 * 24 * 3600
ACCOUNT_ADAPTER = "multitext.accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {"login": "multitext.web.forms.accounts.SignInForm"}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_USERNAME_VALIDATORS = "multitext.accounts.models.USERNAME_VALIDATORS"
ACCOUNT_PRESERVE_USERNAME_CASING = True
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
# A password opens a locked workspace, whoever is still signed in on that browser.
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# A whole classroom signs in, and mistypes, behind one address. The tight limit is per account.
ACCOUNT_RATE_LIMITS = {
    "join": "600/m/ip,1000/h/key",
    "login": "600/m/ip",
    "login_failed": "300/m/ip,10/5m/key",
    "reset_password": "300/m/ip,5/m/key",
    "reset_password_from_key": "600/m/ip",
}

if EMAIL_URL:
    globals().update(env.email_url())
else:
    EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = env.str("MULTITEXT_FROM_EMAIL", f"multitext@{urlsplit(SITE_URL).hostname}")

# API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "multitext.organizations.api.authentication.TokenAuthentication",
        "multitext.organizations.api.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["multitext.organizations.api.limits.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["multitext.organizations.api.rendering.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "multitext.organizations.api.rendering.OneRenderer",
    "DEFAULT_PAGINATION_CLASS": "multitext.organizations.api.pagination.Pagination",
    "DEFAULT_METADATA_CLASS": None,  # the schema describes the API, so OPTIONS need not
    "DEFAULT_THROTTLE_CLASSES": ["multitext.organizations.api.limits.UserThrottle"],
    "DEFAULT_THROTTLE_RATES": {"user": "6000/minute"},
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "multitext.organizations.api.errors.handle_exception",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "multitext",
    "VERSION": "1",
    "DESCRIPTION": (
        "Send `Authorization: Token SECRET`, or sign in to this site. A refusal is 400 with its "
        "cause. What is missing and what is forbidden are both 404."
    ),
    "SCHEMA_PATH_PREFIX": r"/api/v1/orgs/\{org\}",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_NAME_OVERRIDES": {
        "ExportFormatEnum": "multitext.datasets.api.exports.FORMAT_NAMES",
        "ImportFormatEnum": "multitext.formats.registry.READERS",
        "JobStateEnum": "multitext.jobs.models.JobState",
        "ProjectStateEnum": "multitext.workflows.models.Project.State",
        "TermStatusEnum": "multitext.glossary.models.Status",
    },
}

LOG_LEVEL = environment.log_level()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": LOG_LEVEL},
    # Django logs each 404 with its path, and a path can hold a password link.
    "loggers": {"django.request": {"level": "ERROR"}},
}
