"""A reader written from docs/snapshots.md, and the snapshots of every released format."""

import struct
import subprocess
from itertools import accumulate

import pytest
import xxhash
from conftest import ROOT, rows, triadic
from google.protobuf import descriptor_pb2, message_factory

SIGNATURE = b"\x89TRIADIC\r\n\x1a\n"
GOLDEN = ROOT / "tests" / "golden"


@pytest.fixture(scope="module")
def read_records(tmp_path_factory):
    schema = tmp_path_factory.mktemp("schema") / "schema.bin"
    subprocess.run(["protoc", "snapshot.proto", "-o", schema], cwd=ROOT / "proto", check=True)
    files = descriptor_pb2.FileDescriptorSet.FromString(schema.read_bytes()).file
    record_type = message_factory.GetMessages(files)["triadic.snapshot.Record"]
    return lambda path: [record_type.FromString(body[4:]) for body, _ in frames(path)]


def frames(path):
    data = path.read_bytes()
    assert data.startswith(SIGNATURE)
    at = len(SIGNATURE)
    while at < len(data):
        end = at + 4 + struct.unpack_from("<I", data, at)[0]
        yield data[at:end], struct.unpack_from("<Q", data, end)[0]
        at = end + 8


def column(table, name):
    return [int(row[name]) for row in table]


def test_stock_protobuf_reads_a_growth(read_records, tmp_path):
    snap = tmp_path / "run.snap"
    spectrum = rows("grow -n 9000 -m 4 -p 0.5 --seed 8 --every 4500 --checkpoint", snap)
    records = read_records(snap)
    parameters = {entry.name: entry.value for entry in records[0].header.parameters}
    assert (parameters[b"seed"], records[1].growth.node_count) == (b"8", 9000)
    assert records[-1].HasField("closing")

    m = int(parameters[b"m"])
    links = [link for record in records for link in record.grown_nodes.links]
    edges = rows("show", snap, "--table edges")
    assert column(edges, "target") == links
    assert column(edges, "source") == [m + index // m for index in range(len(links))]
    triangles = [count for record in records for count in record.grown_nodes.triangles]
    assert column(rows("show", snap, "--table nodes"), "triangles") == triangles
    reported = [(r.report.t.whole, k) for r in records for k in r.report.degrees]
    assert reported == list(zip(column(spectrum, "t"), column(spectrum, "k"), strict=True))


class Draws:
    """The section "The draws" of the format page."""

    def __init__(self, epoch):
        given = {entry.name: entry.value for entry in epoch.parameters}
        name = struct.pack("<QQ", int(given[b"seed"]), int(given[b"run"]))
        self.high, self.low = divmod(xxhash.xxh3_128_intdigest(name), 2**64)
        self.m, self.p = int(given[b"m"]), float(given[b"p"])

    @staticmethod
    def mix(key, address):
        counter = (key + address * 0xA0761D6478BD642F) % 2**64
        high, low = divmod(counter * (counter ^ 0xE7037ED1A0B428DB), 2**64)
        return high ^ low

    def word(self, node, address):
        return self.mix(self.mix(self.low, node) ^ self.high, address)

    def wants_triad(self, node, pick):
        return pick > 0 and self.word(node, 3 * pick) // 2 < int(self.p * 2**63)

    def end(self, node, pick):
        return self.word(node, 3 * pick + 1) * 2 * self.m * (node - self.m) >> 64


@pytest.mark.parametrize("name", ["v2-lean.snap", "v2-lean-looking-ahead.snap"])
def test_the_format_page_gives_the_links_and_counts_of_a_lean_growth(read_records, name):
    records = read_records(GOLDEN / name)
    growth = records[1].growth
    m = Draws(growth.history[0]).m
    gaps = [gap for record in records for gap in record.irregular_links.edge_gaps]
    targets = [target for record in records for target in record.irregular_links.targets]
    irregular = dict(zip(list(accumulate(gaps, initial=m - 1))[1:], targets, strict=True))
    links = list(range(m))
    for node in range(m + 1, growth.node_count):
        draws = Draws([epoch for epoch in growth.history if epoch.first_node <= node][-1])
        for pick in range(m):
            triad = draws.wants_triad(node, pick)
            edge, at_target = divmod(draws.end(node, pick - triad), 2)
            regular = m + edge // m if at_target == triad else links[edge]
            links.append(irregular.get(len(links), regular))
    assert column(rows("show", GOLDEN / name, "--verify --table edges"), "target") == links

    counts = []
    for record in records:
        numbers = iter(record.lean_nodes.numbers)
        for code in record.lean_nodes.codes:
            younger = next(numbers) if code == 255 else code // 2
            counts.append((younger + m * (len(counts) >= m), next(numbers) if code % 2 else 0))
    nodes = rows("show", GOLDEN / name, "--table nodes")
    assert counts == list(zip(column(nodes, "degree"), column(nodes, "triangles"), strict=True))


def test_a_golden_lean_growth_goes_on_with_its_look_ahead(tmp_path):
    snap = tmp_path / "run.snap"
    snap.write_bytes((GOLDEN / "v2-lean-looking-ahead.snap").read_bytes())
    once = triadic("grow -n 5000 -m 4 -p 0.09 --seed 77 --table edges")
    resumed = triadic("grow -n 5000 --table edges --checkpoint", snap)
    assert "lean" in resumed.stderr
    assert resumed.stdout == once.stdout


def test_checksums_chain_as_documented():
    previous = 0
    for body, checksum in frames(GOLDEN / "v1-growth.snap"):
        assert checksum == xxhash.xxh3_64_intdigest(body, seed=previous)
        previous = checksum
    assert previous != 0


@pytest.mark.parametrize(
    ("name", "fingerprint", "times"),
    [
        ("v1-growth.snap", "c76b33bb838b511b", "10 32 60"),
        ("v1-growth-chained.snap", "0ce2d40181771452", "40"),
        ("v1-klemm-eguiluz.snap", "5eb2a92cac34b8fd", "40 60"),
        ("v1-watts-strogatz.snap", "b665cf94404d5e53", "0 60"),
        ("v1-stream.snap", "3ebe952d9ed587c5", "50 83"),
        ("v1-stream-duration.snap", "02d4dd4ee143fed9", "172800 180000"),
        ("v1-stream-window.snap", "b0a5bbbb6e943201", "1.5 2.5 3.5 4"),
    ],
)
def test_golden_snapshots_open_whole(name, fingerprint, times):
    assert rows("show", GOLDEN / name, "--verify --table fingerprint") == [
        {"fingerprint": fingerprint}
    ]
    assert [row["t"] for row in rows("show", GOLDEN / name, "--table summary")] == times.split()


def test_a_golden_growth_resumes_to_what_one_run_gives(tmp_path):
    snap = tmp_path / "run.snap"
    snap.write_bytes((GOLDEN / "v1-growth.snap").read_bytes())
    once = triadic(
        "grow -n 500 -m 4 -p 0.6 --seed 18446744073709551615 --per-decade 2 --follow 0,20"
    )
    assert triadic("grow -n 500 --table followed --checkpoint", snap).stdout == once.stdout


def test_a_golden_checkpoint_of_a_stream_knows_its_file_and_goes_on(tmp_path):
    snap, path = tmp_path / "run.snap", tmp_path / "events.txt"
    snap.write_bytes((GOLDEN / "v1-stream-checkpoint.snap").read_bytes())
    words = ("stream", path, "--time 3 --window 5 --table nodes")
    path.write_text("ann bo 1\nbo cy 2\ndi ann 3\ncy di 4\n")
    refusal = triadic(*words, "--checkpoint", snap, status=1).stderr
    assert "not what the checkpoint was reading" in refusal
    path.write_text("ann bo 1\nbo cy 2\ncy ann 3\ncy di 4\n")
    assert triadic(*words, "--checkpoint", snap).stdout == triadic(*words).stdout


def test_a_golden_growth_on_named_nodes_goes_on_with_the_same_draws(tmp_path):
    snap = tmp_path / "run.snap"
    snap.write_bytes((GOLDEN / "v1-klemm-eguiluz.snap").read_bytes())
    grown = rows("grow -n 500 --table fingerprint --checkpoint", snap)
    assert grown == [{"fingerprint": "19a0521f1da20711"}]
