"""The database, Redis, stored files and email."""

from typing import Any
from urllib.parse import urlsplit

from multitext.site.data.home import private_file
from multitext.site.settings import environment
from multitext.site.settings.environment import env
from multitext.site.settings.security import HOME, SITE_URL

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
    # A server that has vanished without closing its connections must not keep every thread.
    GIVE_UP = {"connect_timeout": 5, "keepalives_idle": 10, "keepalives_interval": 5}
    database["OPTIONS"] = {**GIVE_UP, "tcp_user_timeout": 30_000, **database["OPTIONS"]}
DATABASES = {"default": {**database, "CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}

# Caches, Channels and Celery

REDIS_URL = environment.url("REDIS_URL", "redis", "rediss")
LOCAL_CACHE = {
    "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
    "OPTIONS": {"MAX_ENTRIES": 100_000},
}
REDIS_TIMEOUTS = {"socket_connect_timeout": 1, "socket_timeout": 1}
REDIS_CACHE = {
    "BACKEND": "multitext.site.serving.cache.RedisOrMemoryCache",
    "LOCATION": REDIS_URL,
    "OPTIONS": REDIS_TIMEOUTS,
}
CACHES = {"default": REDIS_CACHE if REDIS_URL else LOCAL_CACHE, "local": LOCAL_CACHE}

# The pub/sub layer, because with redis-py 8 the other one drops idle sockets.
REDIS_LAYER = {
    "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
    "CONFIG": {"hosts": [{"address": REDIS_URL, **REDIS_TIMEOUTS}]},
}
LOCAL_LAYER = {"BACKEND": "channels.layers.InMemoryChannelLayer"}
CHANNEL_LAYERS = {"default": REDIS_LAYER if REDIS_URL else LOCAL_LAYER}

CELERY_BROKER_URL = REDIS_URL or "memory://localhost"
CELERY_TASK_DEFAULT_QUEUE = "default"
CELERY_TASK_IGNORE_RESULT = True
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# A request must not wait to wake a worker: beat does that too. Workers and beat do reconnect.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_TRANSPORT_OPTIONS = {**REDIS_TIMEOUTS, "max_retries": 0, "socket_keepalive": True}
CELERY_IMPORTS = ["multitext.site.monitoring.pulse"]

# Files

STORAGES = {
    "default": environment.storage(),
    "staticfiles": {"BACKEND": "multitext.workspace.release.ReleaseStorage"},
}
MEDIA_ROOT = HOME / "files"  # never served as it is: each download checks who asks
FILE_UPLOAD_PERMISSIONS, FILE_UPLOAD_DIRECTORY_PERMISSIONS = 0o600, 0o700
AWS_S3_MAX_MEMORY_SIZE = 8 * 2**20  # a larger file is read through the disk

# Email

EMAIL_URL = environment.url("EMAIL_URL", "smtp+tls", "smtp+ssl", "smtp", "consolemail")
if EMAIL_URL:
    globals().update(env.email_url())
else:
    EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = env.str("MULTITEXT_FROM_EMAIL", f"multitext@{urlsplit(SITE_URL).hostname}")
