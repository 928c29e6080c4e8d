"""Django's settings. Operators change them through the environment: see docs/settings.md."""

from datetime import timedelta
from urllib.parse import urlsplit

import django_stubs_ext

from mazesite import environment as env
from mazesite import logs, static_files

django_stubs_ext.monkeypatch()  # lets Django's classes take type arguments

DATA_DIR = env.data_dir()
SECRET_KEY = env.secret_key(DATA_DIR)
DEBUG = env.flag("MAZESITE_DEBUG")
DATABASES = {"default": env.database(DATA_DIR)}
CHANNEL_LAYERS = env.channel_layers(SECRET_KEY, DATABASES["default"]["NAME"], env.site_url())
BACKUP_DIR = env.backup_dir(DATA_DIR)
KEEP_BACKUPS = env.count("MAZESITE_KEEP_BACKUPS", 7, least=0)
KEEP_UPGRADE_BACKUPS = timedelta(days=30)  # not for ever, as they hold accounts since deleted
CACHES = {  # each worker's own: see `games.results.cache`
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "KEY_FUNCTION": "games.accounts.languages.cache_key",
        "OPTIONS": {"MAX_ENTRIES": 1000},
    }
}

SITE_NAME = env.site_name()
SITE_URL = env.site_url()
ALLOWED_HOSTS = [*env.own_host_names(), *env.words("MAZESITE_ALLOWED_HOSTS")]
if SITE_URL:
    ALLOWED_HOSTS.append(urlsplit(SITE_URL).hostname or "")
# Where friends can reach a host whose own browser says 127.0.0.1. `serve` fills it in.
NETWORK_URL = env.text("MAZESITE_NETWORK_URL").rstrip("/")
TRUSTED_PROXIES = env.words("MAZESITE_TRUSTED_PROXIES")

KEEP_GUESTS_DAYS = min(env.count("MAZESITE_KEEP_GUESTS_DAYS", 365), 36_500)
KEEP_GUESTS_WITH_NO_RESULT_DAYS = min(env.count("MAZESITE_KEEP_GUESTS_DAYS", 30), 36_500)

ACCESS = env.choice("MAZESITE_ACCESS", "open", "invite")
OIDC_ISSUER = env.text("MAZESITE_OIDC_ISSUER").rstrip("/")
OIDC_CLIENT_ID = env.text("MAZESITE_OIDC_CLIENT_ID")
OIDC_CLIENT_SECRET = env.text("MAZESITE_OIDC_CLIENT_SECRET")
OIDC_NAME = env.text("MAZESITE_OIDC_NAME") or urlsplit(OIDC_ISSUER).hostname
OTP_TOTP_ISSUER = SITE_NAME

METRICS_TOKEN = env.text("MAZESITE_METRICS_TOKEN")

SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = SITE_URL.startswith("https://")
SECURE_SSL_HOST = urlsplit(SITE_URL).netloc or None
SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz|metrics)$"]  # monitors ask the workers directly
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if SECURE_SSL_REDIRECT else 0
# Whether HSTS covers subdomains, or is preloaded, is for the domain's owner to decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SESSION_COOKIE_AGE = 365 * 24 * 3600  # a guest has no other way back to their history
# Browsers complain of this header on plain HTTP, as on a home network.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if SESSION_COOKIE_SECURE else None

SOCKET_MESSAGES_PER_SECOND = env.count("MAZESITE_SOCKET_MESSAGES_PER_SECOND", 50)
SOCKET_MAX_FRAME_BYTES = 8192
_default_limits = {
    "signups": 2000,
    "logins": 2000,
    "resets": 300,
    "reset_mails": 5,
    "lobbies": 120,
    "lobby_changes": 300,
    "matches": 240,
    "runs": 600,
    "invitations": 20,
    "reports": 5,
    "designs": 100,
    "design_saves": 120,
    "design_checks": 1200,
    "imports": 60,
    "playtests": 20,
    "api_reads": 12_000,
    "sockets": 40,
    "stored_mb": 500,
}
LIMITS = {
    name: env.count(f"MAZESITE_LIMIT_{name.upper()}", default)
    for name, default in _default_limits.items()
}

INSTALLED_APPS = [
    "mazesite",
    "frontend",
    "lobbies",
    "games",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_otp",
    "django_otp.plugins.otp_static",
    "django_otp.plugins.otp_totp",
    "rest_framework",
    "django_filters",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "frontend.middleware.robots.hide_from_search",
    "games.api.cors.allow_public_reads",
    "frontend.middleware.language.activate_language",
    "frontend.middleware.fetches.keep_cookies_on_fetch",
    "frontend.middleware.limits.limit_storage",
    "frontend.middleware.idempotency.replay_first_answer",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "frontend.middleware.csrf.OwnPagesMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "frontend.middleware.sessions.renew_session",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "frontend.middleware.limits.LimitMiddleware",
    "frontend.middleware.bans.BanMiddleware",
    "frontend.middleware.site_access.SiteAccessMiddleware",
    "axes.middleware.AxesMiddleware",
]

# Each says whether a player, or a visitor, may watch a match: see `games.matches.access`.
MATCH_GUARDS = ["lobbies.parties.watching.may_watch", "games.designs.makers.may_watch"]
CSRF_FAILURE_VIEW = "frontend.middleware.csrf.explain_refusal"
ROOT_URLCONF = "mazesite.urls"
ASGI_APPLICATION = "mazesite.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"

LANGUAGE_CODE = "en-gb"
LANGUAGES = [  # each by its own name: see docs/languages.md
    ("en-gb", "English"),
    ("es", "Español"),
    ("fr", "Français"),
    ("de", "Deutsch"),
    ("pt-br", "Português"),
    ("zh-hans", "简体中文"),
    ("ar", "العربية"),
]
CATALOGUES = static_files.CATALOGUES
LOCALE_PATHS = [DATA_DIR / "locale"]  # `games.accounts.languages` compiles the catalogues into it
FORMAT_MODULE_PATH = "mazesite.locale"
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
LANGUAGE_COOKIE_SECURE = SESSION_COOKIE_SECURE

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "frontend.links.connection",
                "frontend.table_context.way_back",
            ]
        },
    }
]

STATIC_VERSION = static_files.fingerprint()
STATIC_URL = f"/static/{STATIC_VERSION}/"
STATIC_ROOT = DATA_DIR / "static" / STATIC_VERSION
STORAGES = {"staticfiles": {"BACKEND": "mazesite.bundles.BundlingStorage"}}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

AUTH_USER_MODEL = "games.Player"
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
PASSWORD_HASHERS = ["games.accounts.logins.PasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "games.accounts.passwords.MinimumLengthValidator"},
    {"NAME": "games.accounts.passwords.OwnAddressValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]

# By name and address together: nobody can lock out a classmate's address, or a rival's name.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_ENABLE_ADMIN = False
AXES_USERNAME_CALLABLE = "games.accounts.logins.lockout_name"
AXES_CLIENT_IP_CALLABLE = "games.accounts.logins.lockout_address"
AXES_LOCKOUT_CALLABLE = "frontend.middleware.limits.locked_out"

vars().update(env.email(DATA_DIR))
DEFAULT_FROM_EMAIL = env.email_sender()
CONTACT = env.text("MAZESITE_CONTACT")

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "games.api.authentication.ApiTokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_PARSER_CLASSES": [
        "games.api.parsers.StrictJSONParser",
        "rest_framework.parsers.FormParser",
        "rest_framework.parsers.MultiPartParser",
    ],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "games.api.paging.Paging",
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_THROTTLE_CLASSES": ["games.api.throttling.ReadThrottle"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "games.api.errors.handle",
}
SPECTACULAR_SETTINGS = {
    "TITLE": f"{SITE_NAME} API",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "DESCRIPTION": "Reading is open. Writing takes a session, or `Authorization: Token KEY`. "
    "Matches are played over the socket at `/ws/matches/ID/`.",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": ["games.api.errors.describe_errors"],
}

LOGGING = logs.config(as_json=env.choice("MAZESITE_LOG_FORMAT", "text", "json") == "json")
