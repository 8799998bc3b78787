"""Where the site lives, and whom it trusts."""

from urllib.parse import urlsplit

from multitext.site.data.home import home_folder, secret_key
from multitext.site.settings import environment
from multitext.site.settings.environment import env

HOME = home_folder()
SITE_URL = environment.site_url()

DEBUG = env.bool("MULTITEXT_DEBUG", False)
SECRET_KEY = env.str("MULTITEXT_SECRET_KEY", "") or secret_key(HOME)
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", urlsplit(SITE_URL).hostname or ""]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
PROXIES = environment.proxies() or ["127.0.0.1", "::1"]  # whose X-Forwarded headers are believed

SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = SITE_URL.startswith("https://")
SECURE_SSL_HOST = urlsplit(SITE_URL).netloc
SECURE_REDIRECT_EXEMPT = [r"^(livez|healthz|readyz|metrics)$"]  # asked from behind the proxy
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if SECURE_SSL_REDIRECT else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = True
# Browsers' preload list binds a whole domain for good, so only its owner may ask for that.
SILENCED_SYSTEM_CHECKS = ["security.W021"]

SESSION_COOKIE_AGE = 30 * 24 * 3600
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 2**20
DATA_UPLOAD_MAX_NUMBER_FILES = 1000
FILE_UPLOAD_HANDLERS = ["django.core.files.uploadhandler.TemporaryFileUploadHandler"]
MAX_UPLOAD_SIZE = 2 * 2**30

# Hub names and folders that organizations may load.
PRETRAINED_MODELS = env.list("MULTITEXT_PRETRAINED_MODELS", default=[])
MASKED_MODELS = env.list("MULTITEXT_MASKED_MODELS", default=[])
