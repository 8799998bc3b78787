"""Logs and metrics."""

from multitext.site.settings import environment

METRICS_TOKEN = environment.secret("MULTITEXT_METRICS_TOKEN", length=20)

LOG_LEVEL = environment.choice("MULTITEXT_LOG_LEVEL", "warning", "debug", "info", "error").upper()
LOG_FORMAT = environment.choice("MULTITEXT_LOG_FORMAT", "text", "json")
LOG_DETAILS = environment.env.bool("MULTITEXT_LOG_DETAILS", False)
LOGGING_CONFIG = "multitext.site.monitoring.logs.configure"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "text": {"()": "multitext.site.monitoring.logs.TextFormatter", "details": LOG_DETAILS},
        "json": {"()": "multitext.site.monitoring.logs.JSONFormatter"},
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": LOG_FORMAT}},
    "root": {"handlers": ["stderr"], "level": LOG_LEVEL},
    "loggers": {"django.request": {"level": "ERROR"}},  # a 404 is no news
}
