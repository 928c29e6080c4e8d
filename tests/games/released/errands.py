"""What recorded players do in a Magic Maze, so that every rule comes into play."""

from collections import deque

from msgspec.structs import replace

from games.bots.team import suggest
from games.rules.commands import ACTIONS, COLOURS, Act, Refusal, ReturnPawn, Signal
from games.rules.magic_maze.movement import destinations
from games.rules.magic_maze.view import legal


def way(state, hero, goals):
    """The acts that take a hero to the nearest of some squares, by no hourglass on the way."""
    actions = [each for each in ACTIONS if any(each in hand for hand in state.hands)]
    start = state.heroes[hero]
    ways, queue = {start: []}, deque([start] if start else [])
    while queue:
        at = queue.popleft()
        if at in goals:
            return ways[at]
        if at == start or state.board.squares[at].kind != "time":
            for action in actions:
                for to in destinations(state, hero, at, action):
                    if to not in ways:
                        ways[to] = [*ways[at], Act(action, hero, at, to)]
                        queue.append(to)
    return None


def unspent(state, kind):
    return [square.at for square in state.board.all_of(kind) if square.at not in state.spent]


def step(take, act):
    """Makes a move, and tries a talk window if it opens one."""
    if take.state.status.is_over:
        return
    take.act(act)
    if take.state.talk_since == take.now:
        for text in ("hello", "👍"):
            take.do("chat", text=text, why="window")
        take.wait(999)
        take.act(Act("north", "green", take.state.heroes["green"]))
    take.wait(250)


def visit(take, hero, goals):
    acts = way(take.state, hero, goals)
    for act in acts or ():
        step(take, act)
    return acts is not None


def flip(take):
    goals = unspent(take.state, "time")
    hero = next((hero for hero in COLOURS if way(take.state, hero, goals)), None)
    if hero:
        take.wait(max(0, take.state.ends_at - take.now - 40_000))
    return hero and visit(take, hero, goals)


def gaze(take, tiles):
    """Lays some tiles by a crystal ball. The hero walks off when the play goes on."""
    found = visit(take, "purple", unspent(take.state, "crystal_ball"))
    for _ in range(tiles if found else 0):
        for door in take.state.live_doors[-1:]:
            step(take, Act("explore", "purple", take.state.heroes["purple"], door))
    return found


def try_a_barrier(take, kind):
    """Every hero who can get to one tries to cross it."""
    edges = [edge for edge, each in take.state.board.barriers.items() if each.kind == kind]
    tried = False
    for at, side in edges[:1]:
        for hero in COLOURS:
            if visit(take, hero, [at]):
                step(take, Act(side, hero, at))
                tried = True
                if take.state.heroes[hero] == at:  # makes room for the next
                    aside = set(take.state.board.squares) - {at, *unspent(take.state, "time")}
                    visit(take, hero, aside)
    return tried


def try_a_restriction(take):
    """Walks as if there were none, until it is in the way."""
    for rule in take.state.restrictions:
        for hero in rule.heroes:
            for act in way(replace(take.state, restrictions=()), hero, rule.squares) or ():
                if take.act(act, why="restricted"):
                    return True
                take.wait(250)
    return False


def bump(take):
    """A hero walks to where another one stands."""
    state = take.state
    ghosts = replace(state, heroes=dict.fromkeys(COLOURS) | {"green": state.heroes["green"]})
    acts = way(ghosts, "green", [state.heroes[hero] for hero in COLOURS if hero != "green"])
    for act in acts or ():
        step(take, act)
    return acts


def try_another_exit(take):
    """After the alarm, a hero stops on an exit that is not of the colour it wants."""
    state = take.state
    for hero in COLOURS if state.alarm else ():
        exits = [e.at for e in state.board.all_of("exit") if e.colour != state.rules.wants[hero]]
        if visit(take, hero, exits):
            return True
    return False


def disable_a_camera(take):
    cameras = unspent(take.state, "camera")
    return len(cameras) > 1 and visit(take, "yellow", cameras)


def explore_everything(take):
    """Goes on where bots would stop, so that the tiles of every level come up."""
    for door in take.state.live_doors:
        hero = take.state.board.squares[door].door.colour or "green"
        if visit(take, hero, [door]):
            step(take, Act("explore", hero, door))
            break
    return not take.state.live_doors


def vortex_after_the_alarm(take):
    for hero, at in take.state.heroes.items() if take.state.alarm else ():
        vortexes = [each.at for each in take.state.board.all_of("vortex") if each.colour == hero]
        if at and (others := [to for to in vortexes if to != at]):
            step(take, Act("vortex", hero, at, others[0]))
            return True
    return False


def signal(take):
    """Every seat signals. The pawn is handed back, or goes home by itself."""
    seats = take.state.seats
    for seat in range(seats):
        other = (seat + 1) % seats
        for target in (seat, other, other):
            take.send(seat, Signal(target))
        take.send(seat, ReturnPawn())
        if seat:
            take.send(other, ReturnPawn())
            take.send(seat, Signal(other))
        else:
            take.wait(9_999)
            take.wait(1)
    take.send(0, Signal(seats - 1))  # and this one stays until its holder acts
    return True


def blunder(take):
    """Asks for things at random that are not among the legal ones."""
    state, pick = take.state, take.random.choice
    seat, hero = pick(range(state.seats)), pick(COLOURS)
    at = pick([state.heroes[hero]] * 8 + [None, (99, 99)])
    act = Act(pick([*state.hands[seat] * 4, *ACTIONS]), hero, at, pick([None, None, (1, 1)]))
    if isinstance(take.fold.engine.decide(state, seat, act, take.now), Refusal):
        take.send(seat, act)


def heist(take, errands=(), moves=500, noise=0.0):
    """Plays as bots would, but runs each errand as soon as it can be done."""
    errands = list(errands)
    take.act(Act("north", "green", take.state.heroes["green"]))
    take.do("chat", text="hello")
    take.wait(3000)
    take.do("chat", text="👍")
    take.act(Act("vortex", "green", take.state.heroes["green"], (99, 99)))
    for _ in range(moves):
        errands = [each for each in errands if take.state.status.is_over or not each(take)]
        if take.state.status.is_over:
            break
        blunder(take)
        state = take.state
        acts = [act for seat in range(state.seats) for act in legal(state, seat, take.now)]
        if acts and take.random.random() < noise:
            step(take, take.random.choice(acts))
        elif advice := suggest(state, take.now):
            step(take, advice[1])
        else:
            take.wait(1000)
