from importlib import import_module

from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "multitext.accounts"

    def ready(self) -> None:
        import_module("multitext.accounts.identities")  # its receiver
