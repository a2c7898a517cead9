"""A growth of more than 2^32 nodes, from a snapshot that is written to a pipe."""

import os
import struct
import threading

import pytest
import xxhash

import triadic

NODES = 2**32 + 10


def varint(number):
    return bytes([number]) if number < 128 else bytes([number % 128 + 128]) + varint(number >> 7)


def field(number, value):
    if isinstance(value, int):
        return varint(8 * number) + varint(value)
    return varint(8 * number + 2) + varint(len(value)) + value


def records():
    """With m = 1. The counts only add up: each node but the last has one younger neighbour."""
    rule = {b"model": b"holme-kim", b"m": b"1", b"p": b"0", b"seed": b"1", b"run": b"0"}
    pairs = [field(1, name) + field(2, value) for name, value in rule.items()]
    yield field(1, field(1, 2) + b"".join(field(2, pair) for pair in pairs))
    epoch = field(1, 1) + field(2, 1) + b"".join(field(3, pair) for pair in pairs)
    yield field(4, field(1, NODES) + field(5, epoch) + field(6, b""))
    yield field(12, field(1, b"\2"))
    yield from [field(12, field(1, b"\2" * 2**22))] * 2**10
    yield field(12, field(1, b"\2" * 8 + b"\0"))
    yield field(3, b"")


def write(path):
    with open(path, "wb") as file:
        file.write(b"\x89TRIADIC\r\n\x1a\n")
        checksum = 0
        for record in records():
            frame = struct.pack("<I", len(record)) + record
            checksum = xxhash.xxh3_64_intdigest(frame, seed=checksum)
            file.write(frame + struct.pack("<Q", checksum))


@pytest.mark.slow
def test_ids_and_counts_pass_32_bits(tmp_path):
    os.mkfifo(pipe := tmp_path / "run.snap")
    threading.Thread(target=write, args=(pipe,), daemon=True).start()
    try:
        growth = triadic.load(pipe)
    except triadic.OutOfMemoryError:
        pytest.skip("needs 7 GB of memory")
    with growth:
        growth.grow_to(NODES + 1)
        assert growth.node_count == growth.summary().nodes == NODES + 1
        assert growth.spectrum()["nodes"].max() > 2**32
        (edge,) = growth.table("edges", first=NODES - 1)
        assert edge.source == NODES
        assert list(growth.neighbors(NODES)) == [edge.target]
        assert (growth.degree(NODES), growth.degree(edge.target)) == (1, 3)
