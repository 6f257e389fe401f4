"""Keeps the touch chips running, and says which pads are down. It recovers by itself."""

from micropython import const

from fadeboard.drivers.bus import is_held, open_bus
from fadeboard.drivers.mpr121 import NEVER_SET, OVER_CURRENT, Mpr121
from fadeboard.profile import ELECTRODES_PER_CHIP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fadeboard.problems import Problems
    from fadeboard.profile import Profile

UNKNOWN = const(-1)

_RESETTING = const(0)
_STARTING = const(1)
_SETTLING = const(2)
_RUNNING = const(3)

_RESET_MS = const(2)
_SETTLE_MS = const(40)  # auto-configuration and a few readings, on a slow oscillator
_RETRY_MS = const(250)
_CHECK_MS = const(400)
_CHECK_DELAY_MS = const(30)  # so that no check comes between a lift and its light
_BAD_READS_TOLERATED = const(3)
_LONGEST_DIP_MS = const(80)
_FAULTS = ("touch-missing", "touch-bus", "touch-over-current")


class Touch:
    """`out_of_range` has a bit for each pad that cannot be used; those never read as down."""

    def __init__(self, profile: "Profile", problems: "Problems") -> None:
        self._profile = profile
        self._problems = problems
        bus = open_bus(profile)
        self.chips = [Mpr121(bus, address) for address in profile.addresses]
        self.statuses = [0] * len(self.chips)
        self.out_of_range = 0
        self.running = False
        self._chip = self.chips[0]  # the one last spoken to, which a bus error is blamed on
        self.scanning_all = False
        self._state = _RESETTING
        self._wait_ms = self._bad_reads = self._down = 0
        self._checks = self._dip_ms = self._stale_checks = 0

    def restart(self, after_ms: int = 0) -> None:
        """Configure the chips afresh. Whatever lies on a pad then becomes its baseline."""
        self._state = _RESETTING
        self._wait_ms = after_ms
        self.running = False

    def scan_all(self, everything: bool) -> None:
        """Scan electrodes that the profile leaves out too, for finding out what is wired."""
        self.scanning_all = everything
        self.restart()

    def poll(self, elapsed_ms: int) -> int:
        """A bit for each pad that is down, or UNKNOWN while the chips cannot say."""
        self._wait_ms -= elapsed_ms
        try:
            if self.running:
                self._read(elapsed_ms)
            elif self._wait_ms <= 0:
                self._bring_up()
        except OSError:
            self._bad_read()
        return self._down if self.running else UNKNOWN

    def feels(self, pad: int) -> "bool | None":
        """Whether the latest reading shows a finger, or None if it cannot be had. `poll` lags."""
        electrode = self._profile.electrodes[pad]
        chip = self.chips[electrode // ELECTRODES_PER_CHIP]
        try:
            return chip.feels(electrode % ELECTRODES_PER_CHIP, self._profile.touch_threshold)
        except OSError:  # if it lasts, `poll` meets it too
            return None

    def _bring_up(self) -> None:
        profile = self._profile
        if self._state == _RESETTING:
            bus = open_bus(profile)
            for chip in self.chips:
                self._chip, chip.bus = chip, bus
                chip.reset()
            self._state, self._wait_ms = _STARTING, _RESET_MS
        elif self._state == _STARTING:
            for index, chip in enumerate(self.chips):
                self._chip = chip
                count = self._electrodes_to_scan(index)
                if not chip.start(count, profile.touch_threshold, profile.release_threshold):
                    self._fail("touch-missing")
                    return
            self._state, self._wait_ms = _SETTLING, _SETTLE_MS
        else:
            self._inspect()

    def _electrodes_to_scan(self, chip: int) -> int:
        """The chip scans from its first electrode up to a count."""
        if self.scanning_all:
            return ELECTRODES_PER_CHIP
        first = chip * ELECTRODES_PER_CHIP
        used = [each - first for each in self._profile.electrodes]
        return max([0] + [each for each in used if each < ELECTRODES_PER_CHIP]) + 1

    def _inspect(self) -> None:
        """The start-up check: a chip that answers may still be unable to feel anything."""
        for index, chip in enumerate(self.chips):
            self._chip = chip
            self.statuses[index] = 0
            if chip.status() & (NEVER_SET | OVER_CURRENT) == OVER_CURRENT:
                self._fail("touch-over-current")
                return
            if not (chip.survey() and chip.is_running()):
                self._fail("touch-missing")
                return
        self.out_of_range = 0
        names = []
        for pad, electrode in enumerate(self._profile.electrodes):
            chip = self.chips[electrode // ELECTRODES_PER_CHIP]
            if chip.out_of_range(electrode % ELECTRODES_PER_CHIP):
                self.out_of_range |= 1 << pad
                names.append(self._profile.pads[pad])
        for fault in _FAULTS:
            self._problems.clear(fault)
        if names:
            self._problems.report("pads-out-of-range", " ".join(names))
        else:
            self._problems.clear("pads-out-of-range")
        self._state, self._wait_ms, self.running = _RUNNING, _CHECK_MS, True
        self._bad_reads = self._down = self._dip_ms = self._stale_checks = 0

    def _read(self, elapsed_ms: int) -> None:
        index = 0
        for chip in self.chips:
            self._chip = chip
            status = chip.status()
            if status != self.statuses[index] and not self._accept(index, status, elapsed_ms):
                return
            index += 1
        if self._wait_ms <= 0:
            self._wait_ms = _CHECK_MS
            self._check()
        self._bad_reads = self._dip_ms = 0

    def _accept(self, index: int, status: int, elapsed_ms: int) -> bool:
        """Take a changed status, unless it may be the work of something other than a finger."""
        chip = self._chip
        # A known value is read between two readings of the change. No run of bad transfers
        # passes that, and nor does a chip that has dropped its touches by browning out.
        if status & (NEVER_SET | OVER_CURRENT) or not self._all_run() or status != chip.status():
            self._bad_read()
            return False
        landed = status & ~self.statuses[index] and not self.scanning_all
        if landed and chip.is_disturbed(status, self._profile.release_threshold):
            # Timed from its first sight, however long the step before that was.
            self._dip_ms += elapsed_ms if self._dip_ms else 1
            if self._dip_ms < _LONGEST_DIP_MS:
                return False
            if not status & status - 1:  # more pads are a palm, which places nothing
                self.restart()
        self.statuses[index] = status
        self._down = self._pads_down() if any(self.statuses) else 0  # a clack may be waiting
        self._wait_ms = max(self._wait_ms, _CHECK_DELAY_MS)
        return True

    def _all_run(self) -> bool:
        """With any chip deaf, part of a palm or a slide would look like one finger."""
        for chip in self.chips:
            if not chip.is_running():
                return False
        return True

    def _pads_down(self) -> int:
        down, bit = 0, 1
        for electrode in self._profile.electrodes:
            status = self.statuses[electrode // ELECTRODES_PER_CHIP]
            if status >> electrode % ELECTRODES_PER_CHIP & 1:
                down |= bit
            bit <<= 1
        return down & ~self.out_of_range

    def _check(self) -> None:
        """Look at one chip for what raises no error: a silent reset, or a pad gone deaf."""
        self._checks = index = (self._checks + 1) % len(self.chips)
        self._chip = chip = self.chips[index]
        if not (chip.is_running() or chip.is_running()):
            self.restart()
        elif not self._down and not self.scanning_all and chip.survey():
            if self._has_stale_pad(index):
                self._stale_checks += len(self.chips)
            elif self._stale_checks:
                self._stale_checks -= 1
            if self._stale_checks > len(self.chips):
                self.restart()

    def _has_stale_pad(self, index: int) -> bool:
        """A pad has broken or healed since the last start, or what lay on it then has gone."""
        chip, bit, profile = self.chips[index], 1, self._profile
        # The baseline may creep most of the way by the second look, and still leave the pad deaf.
        margin = profile.release_threshold if self._stale_checks else 2 * profile.touch_threshold
        for electrode in profile.electrodes:
            local = electrode - index * ELECTRODES_PER_CHIP
            if 0 <= local < ELECTRODES_PER_CHIP:
                was_bad = self.out_of_range & bit != 0
                if chip.out_of_range(local) != was_bad:
                    return True
                if not was_bad and chip.filtered(local) - chip.baseline(local) > margin:
                    return True
            bit <<= 1
        return False

    def _bad_read(self) -> None:
        self._bad_reads += 1
        if not self.running or self._bad_reads > _BAD_READS_TOLERATED:
            self._fail("touch-bus" if is_held(self._profile) else "touch-missing")

    def _fail(self, fault: str) -> None:
        """The first failure gets a retry at once, and is shown only if that fails too."""
        if self.running:
            self.restart()
            return
        for other in _FAULTS:
            if other != fault:
                self._problems.clear(other)
        self._problems.report(fault, "0x%02X" % self._chip.address)
        self.restart(_RETRY_MS)
