"""One MPR121, by its data sheet (rev. 4). Every call is a few short transfers, and none waits."""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import I2C

OVER_CURRENT = const(0x8000)
NEVER_SET = const(0x6000)  # status bits that only a bad read shows

_STATUS = const(0x00)
_FILTERED = const(0x04)
_BASELINE = const(0x1E)
_FILTERS = const(0x2B)
_THRESHOLDS = const(0x41)
_DEBOUNCE = const(0x5B)
_SAMPLING = const(0x5D)
_ECR = const(0x5E)
_AUTO_CONFIG = const(0x7B)
_RESET = const(0x80)

# MHD, NHD, NCL and FDL when rising and when falling, then NHD, NCL and FDL when touched. The
# baseline follows two counts either way in 0.4 s: were rising quicker, noise would ratchet it up.
# Noise often takes it further off. Then in 0.8 s it falls by three, which catches up with drift but
# no finger, or rises by 24, so that a pad soon recovers. It holds still under a touch.
_FILTER_VALUES = b"\x01\x18\x01\x3f\x01\x03\x01\x3f\x00\x00\x00"
_SAMPLING_VALUE = const(0x28)  # six samples 1 ms apart: a new reading every 6 ms
# A change must last two readings; 6 first-level samples; 16 uA until auto-configured.
_TIMING_VALUES = bytes((0x11, 0x10, _SAMPLING_VALUE))
# Auto-configure at each start and seed the whole baseline; then USL, LSL and TL for 3.3 V.
_AUTO_CONFIG_VALUES = bytes((0x0F, 0x00, 201, 130, 181))
_SEED_BASELINE = const(0xC0)
# Auto-configuration aims at 724 and allows 520. Some chips idle near 13 and flag nothing.
_LOWEST_IDLE = const(260)
_SHORTED = const(32)  # a finger on bare copper still leaves about 170
_HIDDEN_COUNTS = const(3)  # the baseline's two low bits cannot be read


class Mpr121:
    """Methods raise OSError when the bus does."""

    def __init__(self, bus: "I2C", address: int) -> None:
        self.bus = bus
        self.address = address
        self._running = 0
        self._byte = bytearray(1)
        self._word = bytearray(2)
        self._snapshot = bytearray(_FILTERS)

    def _write(self, register: int, value: int) -> None:
        self._byte[0] = value
        self.bus.writeto_mem(self.address, register, self._byte)

    def _read(self, register: int) -> int:
        self.bus.readfrom_mem_into(self.address, register, self._byte)
        return self._byte[0]

    def reset(self) -> None:
        """Stop the chip, which may have run on through our own reset. Allow 1 ms afterwards."""
        self._write(_ECR, 0)
        self._write(_STATUS + 1, OVER_CURRENT >> 8)
        self._write(_RESET, 0x63)

    def start(self, electrodes: int, touch: int, release: int) -> bool:
        """Configure a chip that was just reset, and run it. False if it is no MPR121."""
        if self._read(_SAMPLING) != 0x24:
            return False
        write, address = self.bus.writeto_mem, self.address
        write(address, _FILTERS, _FILTER_VALUES)
        write(address, _THRESHOLDS, bytes((touch, release)) * 12)
        write(address, _DEBOUNCE, _TIMING_VALUES)
        write(address, _AUTO_CONFIG, _AUTO_CONFIG_VALUES)
        # Last, because a running chip drops every write above without a word.
        self._running = _SEED_BASELINE | electrodes
        self._write(_ECR, self._running)
        return True

    def status(self) -> int:
        """A bit for each touched electrode, and the two flags above."""
        word = self._word
        self.bus.readfrom_mem_into(self.address, _STATUS, word)
        return word[0] | word[1] << 8

    def is_running(self) -> bool:
        """False once a brown-out has reset the chip, which raises no error on the bus."""
        return self._read(_ECR) == self._running

    def survey(self) -> bool:
        """Take a coherent snapshot for the methods below. False if it is garbage."""
        self.bus.readfrom_mem_into(self.address, _STATUS, self._snapshot)
        return not self._snapshot[1] & NEVER_SET >> 8

    def filtered(self, electrode: int) -> int:
        at = _FILTERED + 2 * electrode
        return self._snapshot[at] | (self._snapshot[at + 1] & 3) << 8

    def baseline(self, electrode: int) -> int:
        return self._snapshot[_BASELINE + electrode] << 2

    def out_of_range(self, electrode: int) -> bool:
        flagged = self._snapshot[2 + (electrode >> 3)] >> (electrode & 7) & 1
        level = max(self.baseline(electrode), self.filtered(electrode))
        return bool(flagged) or level < _LOWEST_IDLE

    def is_disturbed(self, status: int, margin: int) -> bool:
        """Whether a touch in `status` is a short, or is over, or is most pads dropping at once."""
        if not self.survey():
            return True
        dropped, electrodes = 0, self._running & 15
        for electrode in range(electrodes):
            drop, touched = self._drop(electrode), status >> electrode & 1
            if touched and not self._may_be_a_finger(electrode, margin):
                return True
            if touched or drop > margin:
                dropped += 1
        return dropped > max(electrodes * 2 // 3, 3)

    def feels(self, electrode: int, threshold: int) -> "bool | None":
        """Whether it has dropped a finger's worth further than most others. None for garbage."""
        snapshot = self._snapshot
        if not self.survey() or snapshot[0] | snapshot[1] << 8 != self.status():
            return None
        if not self._may_be_a_finger(electrode, threshold):
            return False
        nearly_as_far = max(self._drop(electrode) - threshold, 0)
        alike, electrodes = 0, self._running & 15
        for each in range(electrodes):
            if self._drop(each) > nearly_as_far:
                alike += 1
        return alike <= max(electrodes // 2, 3)

    def _drop(self, electrode: int) -> int:
        """Up to _HIDDEN_COUNTS too little."""
        return (self._snapshot[_BASELINE + electrode] << 2) - self.filtered(electrode)

    def _may_be_a_finger(self, electrode: int, threshold: int) -> bool:
        is_deep = self._drop(electrode) + _HIDDEN_COUNTS > threshold
        return is_deep and self.filtered(electrode) >= _SHORTED
