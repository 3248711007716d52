"""Making mods, and checking the structure of a packed dat without acdream's reader."""

import json
import struct

from importer.dat import open_dats
from importer.mods import Mod
from importer.mods.check import check_mods


def write_mod(folder, files):
    """Each value is bytes, a picture, or data for JSON."""
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        if hasattr(content, "save"):
            content.save(path, "PNG")
        else:
            path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return folder


def modded(dats, *folders):
    return open_dats(dats.path, [Mod(folder) for folder in folders])


def changes_of(dats, *folders):
    """What the mods do, as {(dat, id): kind}. They must have no fault."""
    with modded(dats, *folders) as result:
        changes, faults = check_mods(result)
    assert [str(fault.error) for fault in faults] == []
    return {change.key: change.kind for change in changes}


def edit_json(path, edit):
    document = json.loads(path.read_bytes())
    edit(document["fields"])
    path.write_text(json.dumps(document), encoding="utf-8")


def audit(path):
    """Asserts that a dat is a balanced B-tree whose chains and free list share no block. Returns its records."""
    data = path.read_bytes()
    _, block, size, _, _, first_free, last_free, free_count, root = struct.unpack_from("<9I", data, 0x140)
    assert size == len(data)
    taken, records, leaf_depths = set(), {}, set()

    def take(offset):
        assert offset % block == 0 and 0x190 <= offset <= size - block and offset not in taken
        taken.add(offset)
        return int.from_bytes(data[offset : offset + 4], "little")

    def chain(offset, length):
        parts = []
        for _ in range(-(-length // (block - 4)) or 1):
            parts.append(data[offset + 4 : offset + block])
            offset = take(offset)
        assert offset == 0
        return b"".join(parts)[:length]

    def visit(offset, depth):
        node = chain(offset, 1716)
        *branches, count = struct.unpack_from("<63I", node)
        assert (0 if depth == 0 else 1) <= count <= 61
        leaf_depths.update([] if branches[0] else [depth])
        for index in range(count + 1):
            if branches[0]:
                visit(branches[index], depth + 1)
            if index < count:
                _, record_id, start, length, _, _ = struct.unpack_from("<6I", node, 252 + 24 * index)
                assert record_id > next(reversed(records), -1)
                records[record_id] = chain(start, length)

    visit(root, 0)
    assert len(leaf_depths) == 1
    for left in range(free_count, 0, -1):
        assert (first_free == last_free) == (left == 1)
        pointer = take(first_free)
        assert pointer >> 31 or left == 1
        first_free = pointer & 0x7FFFFFFF
    return records
