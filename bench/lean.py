"""The lean store beside the full one, at m = 5. A memory limit brings it into use."""

import sys
from functools import partial

from measure import race, report, require, speedup, triadic, within
from serial import serial_share

N = 10**8
LEAN = "--memory-limit 2G"


def main() -> None:
    rounds = int(sys.argv[1]) if sys.argv[1:] else 3
    for p, target in ((0.001, 1.5), (0.01, 2)):
        grow = f"grow -n {N} -m 5 -p {p} --seed 1"
        full, lean, alone = race(
            rounds,
            partial(triadic, f"{grow} --threads 2"),
            partial(triadic, f"{grow} --threads 2 {LEAN}"),
            partial(triadic, f"{grow} --threads 1 {LEAN}"),
        )
        require(lean.output == alone.output == full.output, "the stores differ")
        require(lean.peak_bytes < full.peak_bytes / 10, "it did not take the lean store")
        report(f"full, p = {p}", full)
        report(f"lean, p = {p}", lean, within(lean, full, "the full store's time", target))
        report("lean, on one thread", alone, f"two are {speedup(lean, alone, 1.8)}")
        share = serial_share(f"{grow} {LEAN}", runs=1, hertz=200)
        print(f"serial share {share:.1%} (target 5%{'' if share < 0.05 else ', MISSED'})")


if __name__ == "__main__":
    main()
