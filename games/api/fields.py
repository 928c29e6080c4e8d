"""Small parts that several routes share."""

from collections.abc import Iterable
from typing import Any

from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request


class BySlugField(serializers.SlugRelatedField[Any]):
    """A design by its slug, or a match by its id. What is no slug never reaches the database."""

    def __init__(self, slug_field: str = "slug", **options: Any) -> None:
        super().__init__(slug_field, required=False, **options)

    def to_internal_value(self, data: Any) -> Any:
        return super().to_internal_value(serializers.SlugField().run_validation(data))


def validated(
    serializer: type[serializers.Serializer[Any]], request: Request, **options: Any
) -> dict[str, Any]:
    """The query of a request that reads, or the body of one that writes."""
    data = request.query_params if request.method in SAFE_METHODS else request.data
    form = serializer(data=data, **options)
    form.is_valid(raise_exception=True)
    return dict(form.validated_data)


def game_parameter(games: Iterable[str]) -> OpenApiParameter:
    return OpenApiParameter("game", str, "path", enum=[str(game) for game in games])
