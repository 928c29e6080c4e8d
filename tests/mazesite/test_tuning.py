import asyncio
import gc
import weakref

from mazesite.tuning import MIN_ENDED_CONNECTIONS, YOUNG_EVERY_S, Collector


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
