"""The MPR121 touch controller, register by register (data sheet revision 4).

Nothing is computed until somebody looks, and a channel that has settled is not computed at all.
"""

from collections.abc import Callable, Sequence
from functools import partial

from fadestone.sim.parts import mpr121_registers as reg
from fadestone.sim.parts.clock import NEVER, Clock
from fadestone.sim.parts.electrode import Electrode
from fadestone.sim.parts.mpr121_channel import (
    FULL_SCALE,
    Channel,
    Filter,
    best_charge,
    charge_time_us,
    counts,
)

_SEARCH_SCANS = 9  # assumed: one trial for each bit of the time code and of the current
_STARVED_IDLE, _STARVED_DROP = 13, 10


class Mpr121:
    """An I2C device over twelve electrodes."""

    def __init__(self, clock: Clock, electrodes: Sequence[Electrode]) -> None:
        self.electrodes = electrodes
        self.present = True
        self.polls = 0  # status reads that had a measurement behind them
        self._clock = clock
        self._noise: dict[str, Callable[[], float]] = {}
        self._slowness = 1.0
        self._starved = self._starved_flags = self._overloaded = False
        self._pointer = 0
        self._scanned: list[Channel] = []
        self._unsettled: list[Channel] = []
        self._next_update_us = NEVER
        for number, electrode in enumerate(electrodes):
            electrode.before_change = partial(self._disturb, number)
        self.reset()

    def reset(self) -> None:
        """What power-on, a brown-out and the reset register all do."""
        self.registers = bytearray(0x80)
        self.registers[reg.CONFIG1], self.registers[reg.CONFIG2] = 0x10, 0x24
        self._channels = [Channel(n, self.electrodes[n : n + 1]) for n in range(reg.PROXIMITY + 1)]
        self._samples, self._sample_us = 4, 1000
        self._stop()

    @property
    def running(self) -> bool:
        return bool(self.registers[reg.ECR] & 0x3F)

    @property
    def update_us(self) -> int:
        return self._samples * self._sample_us

    def channel(self, number: int) -> Channel:
        """A channel as it is now, without going through the bus."""
        self.catch_up()
        return self._channels[number]

    # The bus's side.

    def write(self, data: bytes) -> None:
        """One write transfer: the register pointer, then bytes for successive registers."""
        self.catch_up()
        if data:
            self._pointer = data[0]
        for value in data[1:]:
            self._store(self._pointer, value)
            self._pointer = (self._pointer + 1) & 0x7F

    def read(self, count: int, register: int | None = None) -> bytearray:
        """The next bytes. They are one snapshot until `catch_up` is next called."""
        start = self._pointer if register is None else register
        end = start + count
        self._pointer = end & 0x7F
        if start == reg.STATUS and self._measured:
            self.polls += 1
        if end <= 0x80:
            return self.registers[start:end]
        return bytearray(self.registers[at & 0x7F] for at in range(start, end))

    def catch_up(self) -> None:
        """Make every update that has fallen due."""
        now = self._clock.now_us
        while self._unsettled and self._next_update_us <= now:
            self._unsettled = [c for c in self._unsettled if not self._update(c)]
            self._next_update_us += self.update_us
            self._measured = True

    # Faults.

    def set_noise(self, cause: str, source: Callable[[], float] | None) -> None:
        """`source` gives the counts to add to each filtered reading."""
        self._disturb()
        if source is None:
            del self._noise[cause]
        else:
            self._noise[cause] = source

    def set_oscillator(self, khz: float) -> None:
        self._disturb()
        self._slowness = 1 / khz
        self._set_timing()

    def starve(self, starved: bool, flagged: bool = False) -> None:
        """Idle near 13 counts whatever the settings, as some boards do, with or without OOR."""
        self._disturb()
        self._starved, self._starved_flags = starved, flagged

    def overload(self, overloaded: bool) -> None:
        """Over-current on REXT. While it lasts, every attempt to run trips again."""
        self._overloaded = overloaded
        if overloaded:
            self.registers[: reg.FILTERS] = bytes(reg.FILTERS)
            self.registers[reg.STATUS + 1] = reg.OVER_CURRENT
            self.registers[reg.ECR] &= 0xC0
            self._channels = [Channel(c.number, c.electrodes) for c in self._channels]
            self._stop()

    # Registers.

    def _store(self, register: int, value: int) -> None:
        registers = self.registers
        if register == reg.ECR:
            self._set_ecr(value)
        elif register == reg.STATUS + 1:
            registers[register] &= ~(value & reg.OVER_CURRENT)
        elif reg.GPIO <= register <= reg.GPIO_TOGGLE:
            pins = registers[reg.GPIO_DATA]
            edits = {
                reg.GPIO_SET: pins | value,
                reg.GPIO_CLEAR: pins & ~value,
                reg.GPIO_TOGGLE: pins ^ value,
            }
            registers[reg.GPIO_DATA if register in edits else register] = edits.get(register, value)
        elif self.running or not reg.BASELINE <= register <= reg.SOFT_RESET:
            return
        elif register == reg.SOFT_RESET:
            if value == 0x63:
                self.reset()
        else:
            registers[register] = value
            if register < reg.FILTERS:
                self._channels[register - reg.BASELINE].baseline = value << 2

    def _set_ecr(self, value: int) -> None:
        if self.registers[reg.STATUS + 1] & reg.OVER_CURRENT:
            value &= 0xC0
        was_running = self.running
        self.registers[reg.ECR] = value
        if not self.running:
            self._stop()
        elif self._overloaded:
            self.overload(True)
        else:
            self._run(from_stop=not was_running)

    def _set_bit(self, register: int, number: int, on: bool) -> None:
        register, bit = register + (number >> 3), 1 << (number & 7)
        self.registers[register] = self.registers[register] & ~bit | (bit if on else 0)

    # Modes.

    def _stop(self) -> None:
        self._scanned, self._unsettled = [], []
        self._next_update_us = NEVER
        self._measured = False

    def _run(self, from_stop: bool) -> None:
        ecr = self.registers[reg.ECR]
        self._scanned = self._channels[: min(ecr & 0x0F, reg.PROXIMITY)]
        if span := reg.PROXIMITY_SPANS[ecr >> 4 & 3]:
            self._channels[reg.PROXIMITY].electrodes = self.electrodes[:span]
            self._scanned.append(self._channels[reg.PROXIMITY])
        searching = from_stop and self.registers[reg.AUTO0] & 1
        if searching:
            self.registers[reg.OUT_OF_RANGE : reg.OUT_OF_RANGE + 2] = bytes(2)
        for channel in self._scanned:
            self._load_settings(channel)
            channel.restart(reg.SEED_MASKS[ecr >> 6] if from_stop else 0)
            if searching:
                self._configure(channel, self._clock.now_us, reg.CONFIG_FAILED)
        self._set_timing()
        search_us = _SEARCH_SCANS * self._sample_us if searching else 0
        self._next_update_us = self._clock.now_us + search_us + self.update_us
        self._unsettled = list(self._scanned)

    def _load_settings(self, channel: Channel) -> None:
        registers, n = self.registers, channel.number
        at = reg.PROXIMITY_FILTERS if n == reg.PROXIMITY else reg.FILTERS
        rows = (
            registers[at : at + 4],
            registers[at + 4 : at + 8],
            b"\0" + registers[at + 8 : at + 11],
        )
        channel.rising, channel.falling, channel.while_touched = (
            Filter(row[0] & 0x3F, row[1] & 0x3F, row[2], row[3]) for row in rows
        )
        channel.thresholds = (
            registers[reg.THRESHOLDS + 2 * n],
            registers[reg.THRESHOLDS + 2 * n + 1],
        )
        channel.debounce = registers[reg.DEBOUNCE] & 7, registers[reg.DEBOUNCE] >> 4 & 7
        channel.tracking = registers[reg.ECR] >> 6 != 1
        microamps = registers[reg.CURRENTS + n] & 0x3F or registers[reg.CONFIG1] & 0x3F
        channel.picocoulombs = microamps * charge_time_us(self._time_code(n))

    def _time_code(self, n: int) -> int:
        return (
            self.registers[reg.TIMES + n // 2] >> 4 * (n & 1) & 7
            or self.registers[reg.CONFIG2] >> 5
        )

    def _set_timing(self) -> None:
        config = self.registers[reg.CONFIG2]
        charging_us = sum(charge_time_us(self._time_code(c.number)) for c in self._scanned)
        scan_us = reg.FIRST_FILTER_SAMPLES[self.registers[reg.CONFIG1] >> 6] * 2 * charging_us
        self._samples = reg.SECOND_FILTER_SAMPLES[config >> 3 & 3]
        self._sample_us = round(max(1000 << (config & 7), scan_us) * self._slowness)

    def _configure(self, channel: Channel, at_us: int, failure_flag: int) -> None:
        """Auto-configuration: choose the charge that puts the reading nearest the target."""
        registers, n, auto = self.registers, channel.number, self.registers[reg.AUTO0]
        if self._starved:
            failed = self._starved_flags
        else:
            fixed_time = self._time_code(n) if registers[reg.AUTO1] & 0x80 else None
            microamps, code = best_charge(channel.pf(at_us), registers[reg.TARGET] << 2, fixed_time)
            shift = 4 * (n & 1)
            registers[reg.CURRENTS + n] = microamps
            registers[reg.TIMES + n // 2] = (
                registers[reg.TIMES + n // 2] & (0xF0 >> shift) | code << shift
            )
            channel.picocoulombs = microamps * charge_time_us(code)
            # The data sheet demands that these fields agree, and promises nothing otherwise.
            agreed = (
                auto >> 6 == registers[reg.CONFIG1] >> 6
                and auto >> 2 & 3 == registers[reg.ECR] >> 6
            )
            failed = not (agreed and self._in_range(round(self._sample(channel, at_us))))
        channel.out_of_range = failed
        self._set_bit(reg.OUT_OF_RANGE, n, failed)
        if failed:
            registers[reg.OUT_OF_RANGE + 1] |= failure_flag
        elif not any(other.out_of_range for other in self._scanned):
            registers[reg.OUT_OF_RANGE + 1] &= ~reg.RECONFIG_FAILED

    def _in_range(self, reading: int) -> bool:
        return self.registers[reg.LOWER_LIMIT] <= reading >> 2 <= self.registers[reg.UPPER_LIMIT]

    # Measuring.

    def _sample(self, channel: Channel, at_us: int) -> float:
        if self._starved:
            return _STARVED_IDLE - _STARVED_DROP * min(1, channel.electrodes[0].contact(at_us))
        return counts(channel.picocoulombs, channel.pf(at_us))

    def _samples_until(self, channel: Channel, until_us: int) -> list[float]:
        """The samples of the update in progress that are taken by then."""
        samples = channel.early_samples
        first_us = self._next_update_us - self.update_us + (len(samples) + 1) * self._sample_us
        samples += (
            self._sample(channel, t) for t in range(first_us, until_us + 1, self._sample_us)
        )
        return samples

    def _disturb(self, electrode: int | None = None) -> None:
        """Something is about to change: finish with the past, and wake the channels it affects."""
        if not self._scanned:
            return
        self.catch_up()
        now = self._clock.now_us
        if self._next_update_us <= now:
            self._next_update_us = (
                now + self.update_us - (now - self._next_update_us) % self.update_us
            )
        for channel in self._scanned:
            if electrode is None or channel.number in (electrode, reg.PROXIMITY):
                self._samples_until(channel, now)
                if channel not in self._unsettled:
                    self._unsettled.append(channel)

    def _update(self, channel: Channel) -> bool:
        """One update of one channel. True once further updates would change nothing."""
        at_us, registers, n = self._next_update_us, self.registers, channel.number
        began_us = at_us - self.update_us
        steady = not channel.early_samples and all(
            electrode.steady_from_us <= began_us for electrode in channel.electrodes
        )
        if steady:
            level = self._sample(channel, at_us)
        else:
            level = sum(self._samples_until(channel, at_us)) / self._samples
            channel.early_samples = []
        for noise in self._noise.values():
            level, steady = max(0, min(FULL_SCALE, level + noise())), False
        data = round(level)
        settled = channel.update(data)
        registers[reg.DATA + 2 * n], registers[reg.DATA + 2 * n + 1] = data & 0xFF, data >> 8
        registers[reg.BASELINE + n] = channel.baseline >> 2
        self._set_bit(reg.STATUS, n, channel.touched)
        if registers[reg.AUTO0] & 2 and self._has_strayed(channel):
            self._configure(channel, at_us, reg.RECONFIG_FAILED)
            if not channel.out_of_range and not self._starved:
                channel.seed_mask, settled = reg.SEED_MASKS[registers[reg.AUTO0] >> 2 & 3], False
        return settled and steady

    def _has_strayed(self, channel: Channel) -> bool:
        """A finger takes only the data out of range; drift or a fault takes the baseline too."""
        return channel.out_of_range or not (
            self._in_range(channel.data) or self._in_range(channel.baseline)
        )
