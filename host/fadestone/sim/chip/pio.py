"""State machines that turn words into pulses, and the DMA that feeds them.

rp2040py steps a state machine once for each of the processor's instructions, and so not at all
while that sleeps. Here its state machine runs through each word at once, on a timeline of its
own, and the pulses are remembered for the next time. A program that reads pins, or that never
waits for data, is beyond this.
"""

from functools import partial
from typing import Any

from fadestone.sim.chip.cpu import CYCLE_NS, RAM_START, Cpu, Registers
from fadestone.sim.chip.led_wire import Burst, LedWire, burst_of

BASES = (0x50200000, 0x50300000)
_TX_FIFOS = range(0x10, 0x20, 4)
_FIFO_WORDS = 4
_PIO_FUNCTION = 6
_MOST_STEPS = 10_000
_MOST_REMEMBERED = 10_000
_STATE = (
    "pc", "x", "y", "output_shift_reg", "output_shift_count",
    "waiting", "wait_type", "wait_index", "wait_delay",
)  # fmt: skip
# DMA reads this far ahead of the wire. A frame changed while it is being sent still tears.
_DMA_BYTES = 48
_DMA_SHAPE, _DMA_BYTES_TO_ONE_PLACE = 0x3FC, 0x10  # size, increments and ring

State = tuple[int, ...]


class _Lane:
    """One state machine."""

    def __init__(self, cpu: Cpu, block: Any, index: int, wire: LedWire, pin: int) -> None:
        self.free_ns = 0.0
        self.word_ns = 0.0
        self._cpu = cpu
        self._block = block
        self._machine = block.machines[index]
        self._wire = wire
        self._pin = pin
        self._states: list[State] = []
        self._state = 0
        self._known: dict[tuple[int, int], tuple[Burst, int]] = {}

    def push(self, words: list[int]) -> None:
        if not self._machine.enabled:
            for word in words:
                self._machine.write_fifo(word)
            return
        if not self._states:
            self._run_until_it_waits()
            self._state = self._note_state()
        bursts, known, state = [], self._known, self._state
        for word in words:
            burst, state = known.get((state, word)) or self._work_out(state, word)
            bursts.append(burst)
        self._state, self.word_ns = state, bursts[-1].duration_ns
        start_ns = max(self.free_ns, self._cpu.timeline.nanos)
        self.free_ns = start_ns + sum([burst.duration_ns for burst in bursts])
        pin = self._cpu.mcu.gpio[self._pin]
        if pin.function_select == _PIO_FUNCTION + self._block.index and pin.output_enable:
            self._wire.add(bursts, start_ns, self.free_ns)
        if len(known) > _MOST_REMEMBERED:
            self.forget()

    def full_for_ns(self) -> float:
        """Until the FIFO has room for another word."""
        return max(0.0, self.free_ns - _FIFO_WORDS * self.word_ns - self._cpu.timeline.nanos)

    def forget(self) -> None:
        """The program or its settings may be about to change."""
        if self._states:
            self._restore(self._state)
        self._states.clear()
        self._known.clear()

    def _work_out(self, state: int, word: int) -> tuple[Burst, int]:
        self._restore(state)
        first_cycle = self._machine.cycles
        self._machine.write_fifo(word)
        highs = self._run_until_it_waits(first_cycle)
        cycle_ns = CYCLE_NS * self._machine.div_fp / 256
        duration_ns = (self._machine.cycles - first_cycle) * cycle_ns
        result = burst_of([high * cycle_ns for high in highs], duration_ns), self._note_state()
        self._known[state, word] = result
        return result

    def _run_until_it_waits(self, since: int | None = None) -> list[int]:
        """Returns the cycles for which the pin was high each time."""
        machine, highs, was_high = self._machine, [], False
        since = machine.cycles if since is None else since
        for _ in range(_MOST_STEPS):
            if high := bool(self._block.pin_values >> self._pin & 1):
                highs += [] if was_high else [0]
                highs[-1] += machine.cycles - since
            if machine.waiting:
                break
            was_high, since = high, machine.cycles
            machine.step()
        return highs

    def _note_state(self) -> int:
        state = (*(getattr(self._machine, name) for name in _STATE), self._block.pin_values)
        if state not in self._states:
            self._states.append(state)
        return self._states.index(state)

    def _restore(self, state: int) -> None:
        *values, self._block.pin_values = self._states[state]
        for name, value in zip(_STATE, values, strict=True):
            setattr(self._machine, name, value)


class _Block(Registers):
    def __init__(self, cpu: Cpu, index: int, wire: LedWire, pin: int) -> None:
        super().__init__()
        self._cpu = cpu
        self._stock = cpu.mcu.pio[index]
        self.lanes = [_Lane(cpu, self._stock, machine, wire, pin) for machine in range(4)]
        self.fed_by_dma = False
        cpu.attach(BASES[index], self)

    def read_uint32(self, offset: int) -> int:
        return int(self._stock.read_uint32(offset))

    def write_uint32_atomic(self, offset: int, value: int, alias: int) -> None:
        if offset in _TX_FIFOS:
            lane = self.lanes[_TX_FIFOS.index(offset)]
            if not self.fed_by_dma:
                self._cpu.stall(lane.full_for_ns())
            lane.push([value & 0xFFFFFFFF])
        else:
            for lane in self.lanes:
                lane.forget()
            self._stock.write_uint32_atomic(offset, value, alias)


class Pio:
    def __init__(self, cpu: Cpu, wire: LedWire, pin: int) -> None:
        self._cpu = cpu
        self._blocks = [_Block(cpu, index, wire, pin) for index in range(len(BASES))]
        for channel in cpu.mcu.dma.channels:
            channel.transfer_alarm = cpu.alarm(partial(self._transfer, channel))

    def _transfer(self, channel: Any) -> None:
        index, machine = divmod(channel.treq, 8)
        if index >= len(BASES) or machine >= len(_TX_FIFOS):
            channel.transfer()
            return
        block = self._blocks[index]
        lane = block.lanes[machine]
        count = min(_DMA_BYTES, channel._trans_count - 1)  # the stock code ends the transfer
        source = channel._read_addr - RAM_START
        if (
            count > 0
            and channel._ctrl & _DMA_SHAPE == _DMA_BYTES_TO_ONE_PLACE
            and channel._write_addr == BASES[index] + _TX_FIFOS[machine]
            and (data := self._cpu.mcu.sram[max(0, source) : max(0, source + count)])
        ):
            lane.push([byte * 0x01010101 for byte in data])  # the bus repeats a narrow write
            channel._read_addr += len(data)
            channel._trans_count -= len(data)
        else:
            block.fed_by_dma = True
            channel.transfer()
            block.fed_by_dma = False
        if channel.active:
            channel.transfer_alarm.schedule(lane.full_for_ns())
