"""The share of a large count's work that only one thread can do, from perf's samples of stacks.

Work is parallel if it is within a task of the executor. Waiting for a task is no work.
"""

import subprocess
import sys
import tempfile

from families import FAMILIES, text_file
from measure import BINARY, require


def stacks(arguments: str, hertz: int) -> list[str]:
    with tempfile.NamedTemporaryFile() as samples:
        record = f"perf record -q -F {hertz} --call-graph dwarf,65528 -m 128M -o {samples.name} --"
        words = [*record.split(), str(BINARY), *arguments.split(), "--threads", "2", "--quiet"]
        subprocess.run(words, stdout=subprocess.DEVNULL, check=True)
        script = ["perf", "script", "--no-inline", "-F", "ip,sym", "-i", samples.name]
        return subprocess.check_output(script, text=True).strip().split("\n\n")


def serial_share(arguments: str, runs: int = 3, hertz: int = 2000) -> float:
    parallel = serial = 0
    for stack in (stack for _ in range(runs) for stack in stacks(arguments, hertz)):
        if "Loop::DoOne" in stack:
            parallel += 1
        elif "WindowOrder" in stack or not ("ForEachUntil" in stack or "Executor::Serve" in stack):
            serial += 1
    require(parallel > 0, "perf saw no task")
    return serial / (serial + parallel)


def main() -> None:
    for family in sys.argv[1:] or FAMILIES:
        jobs = {
            "integers": f"{text_file(family)}",
            "names": f"{text_file(family, 'names')}",
            "dates": f"{text_file(family, 'dates')} --time 3",
            "reports": f"{text_file(family)} --every 1e5",
            "window": f"{text_file(family)} --window 1e6 --every 1e5",
        }
        shares = (f"{name} {serial_share(f'stream {job}'):.1%}" for name, job in jobs.items())
        print(family, *shares, sep=", ", flush=True)


if __name__ == "__main__":
    main()
