"""Settings. Everything that an operator can change is a variable: see docs/hosting.md."""

import gc
from pathlib import Path

import platformdirs
from csp.constants import NONE, SELF
from django.http.request import split_domain_port
from django.utils.translation import to_language

from lowball_site import environment, storage

# At the usual 700, a move's passing objects grow old, and every socket's are then searched.
gc.set_threshold(20_000)

environment.load_file("LOWBALL_ENV_FILE")

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
BUILD = environment.fingerprint(ASSETS / "static", ASSETS / "templates", _PACKAGE / "locale")

DATA_DIR = Path(environment.text("LOWBALL_DATA_DIR") or platformdirs.user_data_dir("lowball"))
DATA_DIR = DATA_DIR.expanduser().resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

DEBUG = environment.flag("LOWBALL_DEBUG", default=False)
SECRET_KEY = environment.secret("LOWBALL_SECRET_KEY") or environment.stored_secret(
    DATA_DIR / "secret-key"
)
COMPUTER_PAUSE = environment.seconds("LOWBALL_COMPUTER_PAUSE", default=0.9)
WORKERS = environment.count("LOWBALL_WORKERS", default=1)

# The address

_url = environment.site_url("LOWBALL_URL")
_https = _url is not None and _url.scheme == "https"
SITE_URL = _url.geturl() if _url else ""
# Without a public address the site answers to whatever name a home network gives it.
ALLOWED_HOSTS = [split_domain_port(_url.netloc)[0], "localhost", "127.0.0.1"] if _url else ["*"]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if _url else []
TRUSTED_PROXIES = environment.networks("LOWBALL_TRUSTED_PROXIES")
# The server speaks plain HTTP, so an HTTPS address means that a proxy stands in front.
BEHIND_PROXY = environment.flag("LOWBALL_BEHIND_PROXY", default=_https or bool(TRUSTED_PROXIES))
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if BEHIND_PROXY else None
SECURE_SSL_REDIRECT = CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = _https
SECURE_SSL_HOST = _url.netloc if _url else None
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if _https else 0
# HSTS for subdomains, and preloading, would bind sites that are not ours.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Browsers ignore this header on plain HTTP, with an error in the console.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None
CSRF_FAILURE_VIEW = "tables.web.views.errors.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF],
        "img-src": [SELF],
        "connect-src": [SELF],
        "manifest-src": [SELF],
        "worker-src": [SELF],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}

# Storage

DATABASES = {"default": storage.database(environment.text("DATABASE_URL"), DATA_DIR)}
if _password := environment.file_text("LOWBALL_DATABASE_PASSWORD_FILE"):
    DATABASES["default"]["PASSWORD"] = _password
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = environment.text("REDIS_URL")
CHANNEL_LAYERS = {"default": storage.channel_layer(REDIS_URL)}

# The operator

CONTACT = environment.text("LOWBALL_CONTACT")
RETENTION_DAYS = environment.days("LOWBALL_RETENTION_DAYS")
PUBLIC_TABLES = environment.flag("LOWBALL_PUBLIC_TABLES", default=True)
PUBLIC_FREE_CHAT = environment.flag("LOWBALL_PUBLIC_FREE_CHAT", default=False)
METRICS_TOKEN = environment.secret("LOWBALL_METRICS_TOKEN")

# Only the admin has accounts and sessions.
SESSION_COOKIE_NAME = "lowball_admin"
SESSION_COOKIE_PATH = "/admin/"
SESSION_COOKIE_AGE = 12 * 60 * 60
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
LOGIN_REDIRECT_URL = "admin:index"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

# The application

INSTALLED_APPS = [
    "tables",
    "tables.operations",
    "tables.review",  # It has no models now, but old databases name its migration.
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "tables.operations.probes.ProbeMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "tables.web.middleware.LanguageMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "tables.web.middleware.VisitorMiddleware",
    "tables.web.middleware.RefusalMiddleware",
]
ROOT_URLCONF = "lowball_site.urls"
ASGI_APPLICATION = "lowball_site.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {"environment": "tables.web.jinja.environment"},
    },
    {
        # For the admin alone.
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    },
]
LANGUAGE_CODE = "en-gb"
LOCALE_PATHS = [_PACKAGE / "locale"]
# A catalogue is all that a language needs. Its name for itself comes from Babel.
_catalogues = sorted(LOCALE_PATHS[0].glob("*/LC_MESSAGES/django.mo"))
LANGUAGES = [(c, c) for c in (LANGUAGE_CODE, *(to_language(mo.parts[-3]) for mo in _catalogues))]
LANGUAGE_COOKIE_NAME = "lowball_language"
TIME_ZONE = "UTC"

# The build is in the address, so browsers may keep every static file for good.
STATIC_URL = f"/static/{BUILD}/"
STATIC_ROOT = DATA_DIR / "static" / BUILD
STATICFILES_DIRS = [ASSETS / "static"]
STORAGES = {"staticfiles": {"BACKEND": "servestatic.storage.CompressedStaticFilesStorage"}}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "whole": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"},
        "discreet": {"()": "tables.operations.logs.DiscreetFormatter"},
    },
    "filters": {
        "outage": {"()": "tables.operations.logs.OutageFilter"},
        "repeats": {"()": "tables.operations.logs.RepeatFilter"},
    },
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "whole" if DEBUG else "discreet"}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "tables": {"level": "INFO"},
        "django": {"handlers": [], "level": "ERROR"},
        "django.request": {"filters": ["outage"]},
        "daphne.server": {"filters": ["repeats"]},
        # Any stranger can cause these, with a wrong host name or too long a form.
        "django.security": {"level": "ERROR" if DEBUG else "CRITICAL"},
        # These repeat every second of an outage, which the worker reports once.
        "channels_redis": {"level": "CRITICAL"},
        "psycopg.pool": {"level": "ERROR"},
    },
}
