"""`make soak`. docs/faults.md says what it checks."""

import argparse
import os
import sys
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tools.soak.sitting import MATCHES, Result, sit

_PROGRESS_EVERY = 200
_HEAP_BOARDS = 3  # consecutive seeds from 0 are the three builds


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="make soak ARGS=", description=__doc__)
    add = parser.add_argument
    add("--matches", type=int, default=10_000, help=f"on the default tier, {MATCHES} a seed")
    add("--heap-matches", type=int, default=100, help="on MicroPython, for each build")
    add("--seed", type=int, default=0, help="the first")
    add("--heap-boards", type=int, default=_HEAP_BOARDS, help="seeds on MicroPython")
    add("--workers", type=int, default=os.cpu_count())
    return parser.parse_args()


def _report(results: Iterable[Result], replay: str) -> int:
    """Print failures as they come, and the totals last. Returns how many seeds failed."""
    total: Counter[str] = Counter()
    failures, peak_ma = 0, 0.0
    for result in results:
        before = total["matches"]
        total += result.tally
        peak_ma = max(peak_ma, result.peak_ma)
        if result.failure:
            failures += 1
            print(f"FAILED {result.failure}")
            print(f"  Replay: make soak ARGS='--seed {result.seed} {replay}'", flush=True)
        if total["matches"] // _PROGRESS_EVERY > before // _PROGRESS_EVERY:
            print(f"{total['matches']} matches, {failures} failed", flush=True)
    for name in sorted(total):
        print(f"{total[name]:>9,}  {name}")
    print(f"{peak_ma:>9.0f}  mA at the most\n{failures:>9}  seeds failed", flush=True)
    return failures


def _watch_heaps(pool: ProcessPoolExecutor, seeds: range, matches: int) -> Iterable[Result]:
    from tools.soak.heap import growth, watch_heap  # which needs MicroPython

    for result, live_bytes in pool.map(partial(watch_heap, matches=matches), seeds):
        if len(live_bytes) > 1:
            print(f"seed {result.seed}: the heap grew by {growth(live_bytes)} bytes: {live_bytes}")
        yield result


def main() -> int:
    given, failures = _arguments(), 0
    with ProcessPoolExecutor(given.workers) as pool:
        if given.matches:
            print("On the default tier")
            sizes = [
                min(given.matches - done, MATCHES) for done in range(0, given.matches, MATCHES)
            ]
            results = pool.map(sit, range(given.seed, given.seed + len(sizes)), sizes)
            failures += _report(results, f"--matches {MATCHES} --heap-matches 0")
        if given.heap_matches:
            print("On MicroPython")
            seeds = range(given.seed, given.seed + given.heap_boards)
            replay = f"--matches 0 --heap-boards 1 --heap-matches {given.heap_matches}"
            failures += _report(_watch_heaps(pool, seeds, given.heap_matches), replay)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
