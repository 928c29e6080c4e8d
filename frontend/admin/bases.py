"""What several of the admin's pages have in common."""

from typing import Any

from django.contrib.admin import ModelAdmin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse


def admin_url(admin: ModelAdmin[Any], page: str, *args: object) -> str:
    return reverse(f"admin:{admin.opts.app_label}_{admin.opts.model_name}_{page}", args=args)


def admin_page(
    admin: ModelAdmin[Any], request: HttpRequest, template: str, **context: Any
) -> HttpResponse:
    context |= admin.admin_site.each_context(request) | {"opts": admin.opts}
    return TemplateResponse(request, f"admin/{template}", context)


class ReadOnlyAdmin(ModelAdmin[Any]):
    """Its rows change only through its actions, which also tell the people concerned."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class OnePageAdmin(ModelAdmin[Any]):
    """A page of our own in the place of the list, for whoever has one permission."""

    permission: str

    def page(self, request: HttpRequest) -> HttpResponse:
        raise NotImplementedError

    def get_model_perms(self, request: HttpRequest) -> dict[str, bool]:
        return {"view": request.user.has_perm(self.permission)}

    def get_urls(self) -> list[URLPattern]:
        name = f"{self.opts.app_label}_{self.opts.model_name}_changelist"
        return [path("", self.admin_site.admin_view(self.changelist_view), name=name)]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not request.user.has_perm(self.permission):
            raise PermissionDenied
        return self.page(request)
