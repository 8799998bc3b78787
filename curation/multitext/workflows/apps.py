from django.apps import AppConfig


class WorkflowsConfig(AppConfig):
    name = "multitext.workflows"

    def ready(self) -> None:
        from multitext.workflows import receivers  # noqa: F401
