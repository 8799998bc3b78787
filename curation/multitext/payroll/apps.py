from django.apps import AppConfig


class PayrollConfig(AppConfig):
    name = "multitext.payroll"

    def ready(self) -> None:
        from multitext.payroll import receivers  # noqa: F401
