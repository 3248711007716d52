import random
from contextlib import closing

import numpy as np

from client.render import gl
from client.render.context import ensure_context
from client.render.gl_objects import Buffer


def test_writes_are_kept_in_order_while_a_buffer_grows():
    ensure_context()
    dice, expected = random.Random(1), np.zeros(0, np.uint32)
    with closing(Buffer(expected.dtype, 16)) as buffer:
        while len(expected) < 1 << 20:
            start, count = dice.randint(len(expected) // 2, len(expected)), dice.randint(1, len(expected) + 8)
            items = np.full(count, dice.getrandbits(32), np.uint32)
            buffer.reserve(start + count)
            buffer.write(start, items)
            expected = np.concatenate([expected[:start], items, expected[start + count :]])
        found = np.zeros_like(expected)
        gl.glGetBufferSubData(gl.GL_COPY_WRITE_BUFFER, 0, found.nbytes, found.ctypes.data)
    assert np.array_equal(found, expected)
