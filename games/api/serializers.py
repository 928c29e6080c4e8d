"""Matches and seats as the API shows them. A match's stored start is never among the fields."""

from typing import Any

from rest_framework import serializers

from games.models import Match, Seat
from games.models.match import Unranked
from games.rules.engine import Ending, Status


class OptionalChoiceField(serializers.ChoiceField):
    """Null where the column is blank."""

    def __init__(self, choices: Any) -> None:
        super().__init__(choices, allow_null=True)

    def to_representation(self, value: Any) -> Any:
        return value or None


def slug_of(source: str) -> serializers.CharField:
    return serializers.CharField(source=f"{source}.design.slug", allow_null=True)


class SeatSerializer(serializers.ModelSerializer[Seat]):
    seat = serializers.IntegerField(source="index")
    name = serializers.CharField()
    bot = serializers.BooleanField(source="is_bot")
    program = serializers.BooleanField(source="by_token", help_text="It played with a token.")
    status = serializers.ChoiceField([status.value for status in Status])
    unranked = OptionalChoiceField(Unranked.choices)

    class Meta:
        model = Seat
        fields = [
            *("seat", "name", "bot", "program", "status"),
            *("time_ms", "steps", "place", "unranked"),
        ]
        read_only_fields = fields


class MatchSerializer(serializers.ModelSerializer[Match]):
    status = serializers.ChoiceField([status.value for status in Status], source="current_status")
    ending = OptionalChoiceField([ending.value for ending in Ending])
    players = SeatSerializer(source="seats", many=True)
    layout = slug_of("layout")
    tile_set = slug_of("tile_set")
    void = serializers.BooleanField(source="is_void")
    fresh = serializers.BooleanField(source="is_fresh", help_text="On a generated layout.")
    rated = serializers.BooleanField(source="is_rated")
    ghost = serializers.CharField(
        source="ghost_id", allow_null=True, help_text="The run it repeats."
    )
    time_ms = serializers.IntegerField(
        allow_null=True, help_text="Its length, however it ended. A solve's time is its player's."
    )
    par = serializers.SerializerMethodField(help_text="Null while the match runs.")

    class Meta:
        model = Match
        fields = [
            *("id", "game", "level", "layout", "tile_set", "day", "par", "status", "ending"),
            *("time_ms", "players", "with_bots", "void", "created_at", "ended_at"),
            *("fresh", "ghost", "difficulty", "rated", "given_back_ms"),
        ]
        read_only_fields = fields

    def get_par(self, match: Match) -> int | None:
        """It would tell something of a start whose clock has not begun."""
        return match.par if match.is_over else None


class EventSerializer(serializers.Serializer[Any]):
    """The very frame that sockets get."""

    type = serializers.CharField()
    seq = serializers.IntegerField()
    id = serializers.CharField(allow_null=True, help_text="Of the command that caused it.")
    seat = serializers.IntegerField(allow_null=True)
    kind = serializers.CharField()
    at = serializers.IntegerField(help_text="In ms since the match was created.")
    changes = serializers.ListField(child=serializers.DictField())


class PickupSerializer(serializers.Serializer[Any]):
    at_ms = serializers.IntegerField()
    hero = serializers.CharField()
    seat = serializers.IntegerField(allow_null=True)


class StallSerializer(serializers.Serializer[Any]):
    at_ms = serializers.IntegerField()
    length_ms = serializers.IntegerField()
    seat = serializers.IntegerField(allow_null=True, help_text="Who acted next.")


class WaitSerializer(serializers.Serializer[Any]):
    seat = serializers.IntegerField()
    total_ms = serializers.IntegerField()
    at_ms = serializers.IntegerField(help_text="Of the longest wait.")
    length_ms = serializers.IntegerField()
    action = serializers.CharField(allow_null=True)


class NearnessSerializer(serializers.Serializer[Any]):
    at_ms = serializers.IntegerField()
    items_found = serializers.IntegerField()
    exits_found = serializers.IntegerField()
    exits_needed = serializers.IntegerField()
    items_taken = serializers.IntegerField()
    heroes_out = serializers.IntegerField()
    actions_left = serializers.IntegerField(allow_null=True, help_text="At least.")
    hourglasses_left = serializers.IntegerField()


class PhaseSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    at_ms = serializers.IntegerField()
    length_ms = serializers.IntegerField()


class FlipSerializer(serializers.Serializer[Any]):
    at_ms = serializers.IntegerField()
    gained_ms = serializers.IntegerField(help_text="Negative if it came too early.")


class ReviewSerializer(serializers.Serializer[Any]):
    """Times count from the end of the countdown."""

    items = PickupSerializer(many=True)
    actions = serializers.ListField(
        child=serializers.DictField(child=serializers.IntegerField()), help_text="By seat."
    )
    stalls = StallSerializer(many=True)
    waits = WaitSerializer(many=True)
    idle_ms = serializers.IntegerField()
    talk_ms = serializers.IntegerField()
    nearness = NearnessSerializer(allow_null=True)
    phases = PhaseSerializer(many=True)
    flips = FlipSerializer(many=True)


class ReplaySerializer(serializers.Serializer[Any]):
    state = serializers.DictField(help_text="A spectator's snapshot before the first event.")
    events = EventSerializer(many=True)
    review = ReviewSerializer(allow_null=True, help_text="Magic Maze only.")
