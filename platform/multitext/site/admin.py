"""Django admin, for site operators alone."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.apps import apps
from django.contrib import admin
from django.contrib.admin import apps as admin_apps
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, resolve_url
from django.template.response import SimpleTemplateResponse
from django.urls import URLPattern, URLResolver, reverse

from multitext.organizations.scopes import all_organizations


class OperatorSite(admin.AdminSite):
    site_header = site_title = "multitext admin"
    index_title = "All organizations"
    index_template = "admin/multitext/index.html"

    def __init__(self, name: str = "admin") -> None:
        super().__init__(name)
        self.disable_action("delete_selected")  # it would pass by the actions that guard deletion

    def get_urls(self) -> list[URLResolver | URLPattern]:
        admin.autodiscover()  # not at start-up, which every command waits for
        for model in apps.get_models():
            # Groups grant nothing here, and allauth's own pages look after its rows.
            if self.is_registered(model) and not model.__module__.startswith("multitext."):
                self.unregister(model)
        return super().get_urls()

    def has_permission(self, request: HttpRequest) -> bool:
        return request.user.is_active and request.user.is_superuser

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def across_organizations(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            with all_organizations():
                response = view(request, *args, **kwargs)
                if isinstance(response, SimpleTemplateResponse):
                    response.render()  # templates run queries too
                return response

        return super().admin_view(across_organizations, cacheable)

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Operators sign in on the same page as everyone else, under the same rate limits."""
        if self.has_permission(request):
            return redirect("admin:index")
        if request.user.is_authenticated:
            raise PermissionDenied
        wanted = request.GET.get("next") or resolve_url("admin:index")
        return redirect(reverse("account_login", query={"next": wanted}))

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account_change_password")


class OperatorAdminConfig(admin_apps.SimpleAdminConfig):
    default_site = "multitext.site.admin.OperatorSite"
