import pytest
from websockets.frames import Frame, Opcode

from mazesite.serving import on_the_wire


@pytest.mark.parametrize("size", [0, 123, 124, 65_533, 65_534])
def test_a_frame_is_what_the_websockets_library_would_send(size):
    text = "é" + "x" * size
    assert on_the_wire(text) == Frame(Opcode.TEXT, text.encode()).serialize(mask=False)
