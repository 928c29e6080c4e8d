"""The leaderboards' tables. All of it follows from the seats: see `games.results`."""

from django.db import models

from games.models.match import BOARD_KEY_LENGTH, ENTRANT_LENGTH, Match
from games.models.player import Player


class Standing(models.Model):
    """A row of a leaderboard: one player's or team's best in a period. Lower scores are better."""

    period = models.CharField(max_length=16)
    board = models.CharField(max_length=BOARD_KEY_LENGTH)
    entrant = models.CharField(max_length=ENTRANT_LENGTH)
    score = models.BigIntegerField()
    at = models.DateTimeField()
    # Protected, because the bands would go on counting it. Void a match before deleting it.
    match = models.ForeignKey(Match, models.PROTECT, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["entrant", "board", "period"], name="one_row_each")
        ]
        indexes = [models.Index(fields=["period", "board", "score", "at", "match"], name="ranking")]

    def __str__(self) -> str:
        return f"{self.entrant} on {self.board} ({self.period})"


class Band(models.Model):
    """How many standings have a score in a narrow range, so that no rank counts a whole board."""

    pk = models.CompositePrimaryKey("period", "board", "floor")
    period = models.CharField(max_length=16)
    board = models.CharField(max_length=BOARD_KEY_LENGTH)
    floor = models.BigIntegerField()
    size = models.IntegerField()

    def __str__(self) -> str:
        return f"{self.size} from {self.floor} on {self.board} ({self.period})"


class Record(models.Model):
    """A result that beat every earlier one on its board."""

    board = models.CharField(max_length=BOARD_KEY_LENGTH)
    score = models.BigIntegerField()
    at = models.DateTimeField()
    match = models.ForeignKey(Match, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["board", "match"], name="one_record_each")]

    def __str__(self) -> str:
        return f"{self.match_id} on {self.board}"


class ProgramWin(models.Model):
    """A win on the boards of programs, once for each account whose token had a part in it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    match = models.ForeignKey(Match, models.CASCADE, related_name="+")
    game = models.CharField(max_length=10)
    entrant = models.CharField(max_length=ENTRANT_LENGTH)
    board = models.CharField(max_length=BOARD_KEY_LENGTH)
    score = models.BigIntegerField()
    ended_at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["player", "game", "entrant"], name="program_wins")]

    def __str__(self) -> str:
        return f"{self.match_id} on {self.board}"
