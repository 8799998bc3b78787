"""The REST API and its schema."""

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
