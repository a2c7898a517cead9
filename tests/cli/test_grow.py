import json
import os
import pty
import re
import resource
import signal
import subprocess

import networkx as nx
import pytest
from conftest import command, rows, triadic


@pytest.mark.parametrize(("m", "p"), [(1, 1), (5, 0), (5, 0.6), (12, 1)])
def test_tables_agree_with_networkx(m, p):
    grow = f"grow -n 2e3 -m {m} -p {p} --seed 3"
    edges = [(row["source"], row["target"]) for row in rows(grow, "--table edges")]
    graph = nx.Graph(edges)
    assert len(edges) == graph.number_of_edges() == m * (2000 - m)
    assert nx.is_connected(graph)

    triangles = nx.triangles(graph)
    nodes = rows(grow, "--table nodes")
    assert {row["node"]: int(row["triangles"]) for row in nodes} == triangles
    (summary,) = rows(grow, "--table summary")
    assert float(summary["mean_clustering"]) == pytest.approx(nx.average_clustering(graph))
    assert float(summary["transitivity"]) == pytest.approx(nx.transitivity(graph))
    kinds = sum(int(summary[kind]) for kind in ("direct", "pa_pa", "secondary"))
    assert kinds == sum(triangles.values()) // 3
    histogram = {k: count for k, count in enumerate(nx.degree_histogram(graph)) if count}
    assert {int(row["k"]): int(row["nodes"]) for row in rows(grow)} == histogram


def test_a_drawn_seed_is_reported_and_repeats_the_run():
    first = triadic("grow -n 500 --quiet")
    seed = re.fullmatch(r"seed (\d+)\n", first.stderr)[1]
    assert triadic("grow -n 500 --seed", seed).stdout == first.stdout
    assert triadic("grow -n 500").stdout != first.stdout


def test_followed_nodes_may_be_written_as_counts_and_absent_ones_are_mentioned():
    result = triadic("grow -n 2e3 --seed 1 --follow 1e3,5e3 --quiet")
    assert [line.split(",")[1] for line in result.stdout.splitlines()] == ["node", "1000"]
    assert "node 5e3 does not exist" in result.stderr


def test_a_json_file_holds_what_the_csv_does(tmp_path):
    path = tmp_path / "spectrum.json"
    assert triadic("grow -n 1e4 -p 0.3 --seed 1 --bins 4 -o", path).stdout == ""
    expected = rows("grow -n 1e4 -p 0.3 --seed 1 --bins 4")
    assert json.loads(path.read_text()) == [{k: float(v) for k, v in r.items()} for r in expected]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-n 0", "n must be"),
        ("-n 4 -m 5", "n must be"),
        ("-n 1e15", "n must be"),
        ("-n 10 -m 0", "m must be"),
        ("-n 10 -p 1.5", "p must be"),
        ("-n 10 -p nan", "p must be"),
        ("-n 10 -p 0.5 --model barabasi-albert", "p must be 0"),
        ("-n 4e9 --bins 0", "bins must be"),
        ("-n 4e9 --table other", "table must be one of spectrum"),
        ("-n 10 --format xml", "format must be csv or json or raw-csv"),
        ("-m 5", "-n is required"),
    ],
)
def test_bad_usage_names_the_parameter(arguments, message):
    result = triadic("grow", arguments, status=2)
    assert message in result.stderr
    assert result.stdout == ""


def test_ulimit_v_refuses_what_is_too_large_and_allows_the_rest():
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (300 << 20, 300 << 20))

    refusal = triadic("grow -n 1e7 -p 0.5", status=1, preexec_fn=limit).stderr
    assert re.search(r"needs about \d+\.\d MiB of memory, but ulimit -v allows", refusal)
    assert rows("grow -n 3e6 -p 0.5 --table summary", preexec_fn=limit)[0]["nodes"] == "3000000"
    assert "in the lean store" in triadic("grow -n 6e6", preexec_fn=limit).stderr


def test_a_full_disk_is_a_failure():
    assert "No space left" in triadic("grow -n 100 -o /dev/full", status=1).stderr


def test_a_terminal_shows_progress_and_ctrl_c_leaves_no_file(tmp_path):
    terminal, stderr = pty.openpty()
    with subprocess.Popen(command("grow -n 3e7 -p 1 -o", tmp_path / "out"), stderr=stderr) as run:
        os.close(stderr)
        shown = b""
        while b" left" not in shown:
            shown += os.read(terminal, 1000)
        run.send_signal(signal.SIGINT)
    os.close(terminal)
    assert re.search(rb"\[#* *\] \d+%, \d:\d\d:\d\d left", shown)
    assert run.returncode == -signal.SIGINT
    assert list(tmp_path.iterdir()) == []
