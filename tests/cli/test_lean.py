"""Growths that do not fit in the full store."""

import random
import signal
import subprocess
import time

import pytest
from conftest import command, rows, triadic

LONG = "grow -n 5e6 -p 0.05 --seed 4 --per-decade 3 --bins 4"
TIGHT = "--memory-limit 70M"


@pytest.fixture(scope="module")
def in_full():
    result = triadic(LONG)
    assert "lean" not in result.stderr
    return result.stdout


@pytest.fixture
def snap(tmp_path):
    return tmp_path / "run.snap"


@pytest.mark.parametrize(
    "table", ["nodes", "edges", "neighbors --node 7", "fingerprint", "mechanisms", "knn"]
)
def test_every_table_is_that_of_the_full_store(table):
    words = f"grow -n 6e4 -m 4 -p 0.03 --seed 2 --table {table}"
    lean = triadic(words, "--memory-limit 2M")
    assert "in the lean store" in lean.stderr
    assert lean.stdout == triadic(words).stdout


def test_kills_and_signals_lose_nothing(snap, in_full):
    delays = random.Random(1)
    words = (LONG, TIGHT, "--checkpoint", snap)
    for stop in [signal.SIGKILL, signal.SIGTERM] * 3:
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(command(*words, "--checkpoint-every 1ms"), **pipes) as run:
            assert b"seed" in run.stderr.readline()
            time.sleep(delays.uniform(0.1, 0.3))
            run.send_signal(stop)
            run.communicate()
    result = triadic(*words)
    assert f"resumed from {snap} at t = " in result.stderr
    assert result.stdout == in_full
    assert snap.stat().st_size < 2 * 5e6


def test_a_time_limit_holds_while_it_looks_ahead_and_each_run_moves_on(snap, in_full):
    words = command(LONG, TIGHT, "--threads 1 --time-limit 0.1s --checkpoint", snap)
    stops = []
    while (run := subprocess.run(words, capture_output=True, text=True, check=False)).returncode:
        assert run.returncode == 75, run.stderr
        stops.append(run.stderr.splitlines()[-1])
    assert any("looking ahead" in stop for stop in stops)
    assert run.stdout == in_full


def test_a_full_checkpoint_goes_on_in_the_lean_store(snap, in_full):
    triadic(LONG.replace("5e6", "2e6"), "--checkpoint", snap)
    assert rows("show", snap, "--table storage")[0]["store"] == "full"
    assert triadic(LONG, TIGHT, "--checkpoint", snap).stdout == in_full
    assert rows("show", snap, "--table storage")[0]["store"] == "lean"


def test_a_sweep_uses_it():
    words = "sweep -n 1e4,5e5 -p 0,0.01 --runs 2 --seed 1 --table summary"
    assert triadic(words, "--memory-limit 16M").stdout == triadic(words).stdout


def test_a_recount_that_does_not_fit_leaves_the_table():
    words = "grow -n 3e5 -p 0.01 --seed 1"
    result = triadic(words, "--memory-limit 4M --verify", status=1)
    assert "written, but not verified" in result.stderr
    assert result.stdout == triadic(words).stdout


def test_show_needs_no_memory_for_the_network(snap):
    grown = triadic("grow -n 1e6 -p 0.5 --seed 1 --per-decade 2 --checkpoint", snap)
    assert triadic("show", snap, "--memory-limit 2M").stdout == grown.stdout
    assert (
        "needs about" in triadic("show", snap, "--memory-limit 2M --table nodes", status=1).stderr
    )


@pytest.mark.slow
def test_a_log_gets_a_line_each_minute():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command("stream -"), **pipes) as run:
        run.stdin.write(b"1 2\n" * 5000)
        run.stdin.flush()
        assert run.stderr.readline().startswith(b"after 0:01:00: t = ")
        run.communicate()
