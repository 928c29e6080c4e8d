"""How every list is paged."""

from typing import Any

from rest_framework import serializers
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request

from games.api.fields import validated


class PageQuery(serializers.Serializer[Any]):
    page = serializers.IntegerField(required=False, min_value=1)
    page_size = serializers.IntegerField(required=False, min_value=1)


class Paging(PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 500

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> Any:
        validated(PageQuery, request)  # or nonsense would get a 404, or be ignored
        return super().paginate_queryset(queryset, request, view)

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        """The framework writes `nullable`, which OpenAPI 3.1 does not have."""
        page = super().get_paginated_response_schema(schema)
        for field in page["properties"].values():
            if field.pop("nullable", False):
                field["type"] = [field["type"], "null"]
        return page
