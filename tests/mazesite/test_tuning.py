import asyncio
import gc
import weakref

from mazesite.tuning import MIN_ENDED_CONNECTIONS, YOUNG_EVERY_S, Collector, favour_the_event_loop


class Knot:
    def __init__(self):
        self.itself = self


def test_old_garbage_is_collected_once_enough_connections_have_ended():
    async def survives(ended):
        collector, knot = Collector(), Knot()
        gc.collect()  # makes it old
        watched = weakref.ref(knot)
        del knot
        for _ in range(ended):
            with collector.connection():
                pass
        await asyncio.sleep(2 * YOUNG_EVERY_S)
        return watched() is not None

    gc.disable()
    try:
        assert asyncio.run(survives(MIN_ENDED_CONNECTIONS - 1))
        assert not asyncio.run(survives(MIN_ENDED_CONNECTIONS))
    finally:
        gc.enable()


def test_what_was_loaded_at_the_start_is_left_out_of_collections():
    loaded = Knot()
    try:
        favour_the_event_loop()
        later = Knot()
        searched = set(map(id, gc.get_objects()))
    finally:
        gc.unfreeze()
    assert id(later) in searched
    assert id(loaded) not in searched
