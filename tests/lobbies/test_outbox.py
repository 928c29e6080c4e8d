import asyncio

from lobbies.consumers.outbox import MAX_WAITING, WRITE_NOW, Outbox


def sent_after(scene):
    """What reaches a client that, like one under uvicorn, can be written to only at times."""

    async def play():
        sent, writable = [], asyncio.Event()

        async def send(message):
            await writable.wait()
            sent.append(message.get("text") or message["code"])

        def write_now(text):
            if writable.is_set():
                sent.append(text)
            return writable.is_set()

        scene(Outbox({"extensions": {WRITE_NOW: {"write": write_now}}}, send), writable)
        writable.set()
        await asyncio.sleep(0)
        return sent

    return asyncio.run(play())


def test_frames_arrive_once_and_in_order_around_a_full_buffer():
    def scene(outbox, writable):
        for frame in "abcd":
            writable.clear() if frame == "b" else writable.set()
            outbox.push(frame)

    assert sent_after(scene) == list("abcd")


def test_a_client_that_falls_too_far_behind_is_closed_and_its_frames_let_go():
    def scene(outbox, _writable):
        for _ in range(3 * MAX_WAITING):
            outbox.push("frame")

    assert sent_after(scene) == [4408]
