"""Keeps a form that was opened before somebody else's change from undoing it."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin
from django.contrib.auth.models import Group
from django.http import HttpRequest
from django.utils.translation import gettext as _


class OnlyChangesForm(forms.ModelForm):  # type: ignore[type-arg]
    """Carries the values that it showed, and takes only those that were then changed."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        is_told = not self.is_bound or any(key.startswith("initial-") for key in self.data)
        for field in self.fields.values():
            field.show_hidden_initial = is_told and not field.disabled

    def clean(self) -> dict[str, Any] | None:
        changed = set(self.changed_data)
        for name in list(self.cleaned_data):
            if name not in changed:
                del self.cleaned_data[name]
            elif self.fields[name].show_hidden_initial:
                self._refuse_clash(self[name])
        return super().clean()

    def _refuse_clash(self, bound: forms.BoundField) -> None:
        field, stored = bound.field, bound.initial
        hidden = field.hidden_widget()
        shown = hidden.value_from_datadict(self.data, self.files, bound.html_initial_name)
        if field.has_changed(stored, shown) and field.has_changed(stored, bound.data):
            values = stored if isinstance(stored, list) else [stored]
            words = {True: _("yes"), False: _("no")}
            now = ", ".join(words[each] if isinstance(each, bool) else str(each) for each in values)
            clash = _("Somebody changed this to “%(now)s” meanwhile. Save again to replace that.")
            self.add_error(bound.name, clash % {"now": now})
            data: Any = self.data.copy()  # type: ignore[attr-defined]
            data.setlist(bound.html_initial_name, [str(getattr(v, "pk", v)) for v in values])
            self.data = data


class OnlyChangesAdmin(admin.ModelAdmin[Any]):
    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any
    ) -> Any:
        form = super().get_form(request, obj, change=change, **options)
        return type(form.__name__, (OnlyChangesForm, form), {}) if obj else form

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Any:
        """Locked while a form saves it, so that no change falls between reading and writing."""
        found = super().get_object(request, object_id, from_field)
        if found and request.method == "POST" and request.path.endswith("/change/"):
            return type(found)._default_manager.select_for_update(no_key=True).get(pk=found.pk)
        return found


admin.site.unregister(Group)


@admin.register(Group)
class CarefulGroupAdmin(OnlyChangesAdmin, GroupAdmin):
    pass
