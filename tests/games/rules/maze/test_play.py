import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.data import standard_layout
from games.rules.commands import ACTIONS, Act, Leave, Refusal, Signal
from games.rules.engine import Event
from games.rules.grid import manhattan
from games.rules.maze.engine import MAZE
from games.rules.maze.layout import Layout
from games.rules.maze.state import Setup, deal_race
from tests.support.table import Table

WAYS = {"n": "north", "e": "east", "s": "south", "w": "west"}
SQUARES = str.maketrans("S.#G", "0012", " ")


def maze(drawing, **options):
    """S is the start and G the goal."""
    rows = drawing.replace(" ", "").split()
    start = next((row.index("S"), y) for y, row in enumerate(rows) if "S" in row)
    layout = Layout(tuple(row.translate(SQUARES) for row in rows))
    return Table(MAZE, Setup(seed=0, layout=layout, start=start, par=0, **options))


def solo(drawing):
    table = maze(drawing)
    table.wait(0)
    return table


def race(drawing, seats=3):
    table = maze(drawing, seats=seats, countdown_ms=3_000, clock_ms=60_000)
    table.wait(3_000)
    return table


def walk(table, way, seat=0):
    for letter in way:
        table.accept(seat, Act(WAYS[letter]))


@pytest.mark.parametrize(
    ("way", "to"), [("n", (1, 0)), ("e", (2, 1)), ("s", (1, 2)), ("w", (0, 1))]
)
def test_a_move_is_one_square_and_one_step(way, to):
    table = solo("""
        . . .
        . S .
        . . G""")
    walk(table, way)
    assert (table.view()["position"], table.view()["steps"]) == (to, 1)


@pytest.mark.parametrize("way", WAYS.values())
def test_bumping_a_wall_or_the_edge_of_the_board_is_no_step(way):
    table = solo("""
        S #
        # G""")
    assert table.refuse(0, Act(way)).code == "blocked"
    assert table.view()["steps"] == 0


@pytest.mark.parametrize(
    ("command", "code"),
    [
        (Act("east", to=(1, 1)), "blocked"),
        (Act("east", to=(2, 0)), "blocked"),
        (Act("east", origin=(1, 0)), "stale"),
        (Act("vortex"), "not_your_action"),
        (Signal(0), "not_your_action"),
    ],
)
def test_there_are_no_diagonals_jumps_or_tricks(command, code):
    table = solo("""
        S . .
        . . G""")
    assert table.refuse(0, command).code == code


def test_the_view_holds_the_trail():
    table = solo("S . . G")
    walk(table, "eew")
    assert table.view()["runners"][0].trail == ((0, 0), (1, 0), (2, 0))


def test_the_goal_on_step_20_wins():
    table = solo("S . G")
    walk(table, "ew" * 9 + "ee")
    assert table.result == ("won", "goal")
    assert table.refuse(0, Act("west")).code == "not_playing"


def test_after_step_20_the_game_is_on_and_step_21_loses_even_onto_the_goal():
    table = solo(". S G")
    walk(table, "we" * 10)
    assert table.result == ("playing", None)
    walk(table, "e")
    assert table.result == ("lost", "out_of_steps")
    assert table.outcome.seats[0].time_ms is None


def test_time_runs_from_the_first_look_at_the_start_to_the_winning_move():
    table = maze("S G")
    table.wait(5_000, away={0: 5_000})
    assert table.refuse(0, Act("east")).code == "not_playing"
    table.wait(2_000)
    table.wait(1_234)
    walk(table, "e")
    assert table.outcome.time_ms == table.outcome.seats[0].time_ms == 1_234


def test_a_run_that_is_left_is_abandoned():
    table = solo("S . G")
    walk(table, "e")
    table.accept(0, Leave())
    assert table.result == ("abandoned", "left")
    assert table.outcome.seats[0].steps == 1


def test_a_run_is_abandoned_after_ten_minutes_with_nobody_connected():
    table = solo("S . G")
    table.wait(3_600_000, away={0: 599_999})
    assert table.result == ("playing", None)
    table.wait(1, away={0: 600_000})
    assert table.result == ("abandoned", "deserted")


def test_racers_share_a_start_and_wait_for_a_countdown():
    table = Table(MAZE, deal_race(standard_layout(), seed=1, seats=8))
    assert [runner.position for runner in table.view(None)["runners"]] == [table.setup.start] * 8
    table.wait(2_999)
    assert table.refuse(0, Act("east")).code == "not_playing"
    table.wait(1)
    assert (table.view()["status"], table.view()["ends_at"]) == ("playing", 63_000)


def test_nobody_waits_for_a_racer_who_left_during_the_countdown():
    table = maze("S . G", seats=2, countdown_ms=3_000, clock_ms=60_000)
    table.accept(1, Leave())
    table.wait(3_000)
    walk(table, "ee")
    assert table.result == ("won", "goal")


def test_each_racer_has_their_own_steps_and_places_go_by_time():
    table = race("S . G")
    walk(table, "ew" * 10 + "e", seat=0)
    assert table.refuse(0, Act("east")).code == "not_playing"
    table.wait(1_000)
    walk(table, "ewee", seat=2)
    table.wait(1_000)
    assert table.result == ("playing", None)
    walk(table, "ee", seat=1)
    assert table.result == ("won", "goal")
    assert [(seat.status, seat.place, seat.time_ms) for seat in table.outcome.seats] == [
        ("lost", None, None),
        ("won", 2, 2_000),
        ("won", 1, 1_000),
    ]


def test_a_race_ends_after_60_seconds_and_those_who_finished_keep_their_places():
    table = race("S G", seats=2)
    walk(table, "e", seat=1)
    table.wait(59_999)
    assert table.result == ("playing", None)
    table.wait(5_000)
    assert [(seat.status, seat.place) for seat in table.outcome.seats] == [
        ("lost", None),
        ("won", 1),
    ]
    assert table.outcome.time_ms == 60_000


@pytest.mark.parametrize(
    ("away", "result"),
    [({0: 1}, ("lost", "out_of_time")), ({0: 1, 1: 1}, ("abandoned", "deserted"))],
)
def test_a_race_that_nobody_finishes_is_lost_unless_nobody_is_there(away, result):
    table = race("S G", seats=2)
    table.wait(60_000, away)
    assert table.result == result


def test_a_racer_who_leaves_does_not_end_the_race():
    table = race("S G", seats=2)
    table.accept(0, Leave())
    walk(table, "e", seat=1)
    assert [seat.status for seat in table.outcome.seats] == ["abandoned", "won"]


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.integers(0, 1000),
    st.lists(st.tuples(st.integers(0, 1), st.sampled_from(ACTIONS)), min_size=40, max_size=150),
)
def test_no_runner_enters_a_wall_and_the_log_replays_to_the_live_state(seed, presses):
    layout = standard_layout()
    table = Table(MAZE, deal_race(layout, seed, seats=2))
    for seat, action in presses:
        table.wait(450)
        before = table.state.runners[seat]
        refused = isinstance(table.send(seat, Act(action)), Refusal)
        after = table.state.runners[seat]
        assert after.steps - before.steps == manhattan(before.position, after.position) != refused
        assert layout.grid[after.position[1]][after.position[0]] != "1"

    replayed = MAZE.begin(msgspec.json.decode(msgspec.json.encode(table.setup), type=Setup))
    log = msgspec.json.encode(table.log)
    for event in msgspec.json.decode(log, type=list[Event[MAZE.change_type]]):
        replayed = MAZE.apply(replayed, event)
    assert replayed == table.state
