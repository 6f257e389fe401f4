"""A long run is cut into short ones, each with a seed. This adds up what they found."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

_PROGRESS_EVERY = 200


class Result(NamedTuple):
    seed: int
    tally: Counter[str]
    peak_ma: float
    failure: str | None


def shares(total: int, each: int, first_seed: int) -> tuple[range, list[int]]:
    """The seeds, and how much each is to do."""
    sizes = [min(total - done, each) for done in range(0, total, each)]
    return range(first_seed, first_seed + len(sizes)), sizes


def report(results: Iterable[Result], unit: str, replay: str) -> bool:
    """Print failures as they come, with `replay` for the seed, and the totals. Did any fail?

    Ctrl-C prints the totals so far.
    """
    total: Counter[str] = Counter()
    failures, peak_ma = 0, 0.0
    try:
        for result in results:
            before = total[unit]
            total += result.tally
            peak_ma = max(peak_ma, result.peak_ma)
            if result.failure:
                failures += 1
                print(
                    f"FAILED {result.failure}\n  Replay: {replay.format(result.seed)}", flush=True
                )
            if total[unit] // _PROGRESS_EVERY > before // _PROGRESS_EVERY:
                print(f"{total[unit]} {unit}, {failures} failed", flush=True)
    finally:
        for name in sorted(total):
            print(f"{total[name]:>9,}  {name}")
        print(f"{peak_ma:>9.0f}  mA at the most\n{failures:>9}  seeds failed", flush=True)
    return failures > 0
