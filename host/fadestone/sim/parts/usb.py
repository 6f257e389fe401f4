"""USB serial as MicroPython's rp2 port and a host's driver do it, buffer by buffer."""

from collections.abc import Callable

from fadestone.sim.parts.clock import Clock

FIFO_BYTES = 256
PACKET_BYTES = 64
RING_BYTES = 511
HOST_BUFFER_BYTES = 4096
PACKET_US = 125  # assumed: half a megabyte a second
WRITE_TIMEOUT_US = 500_000
CONNECT_DELAY_US = 16_000
CTRL_C = 3


class UsbSerial:
    def __init__(self, clock: Clock) -> None:
        self.dtr = True
        self.echo = False  # the host's terminal sends back all that it gets
        self.interrupt_byte = CTRL_C  # -1 turns Ctrl-C into data
        self.interrupted = False  # the MCU owes the program a KeyboardInterrupt
        self.ring = bytearray()
        self.unsent = bytearray()  # written by the host, and held off by a full ring
        self.recent = b""  # the last bytes that the board wrote, whoever was listening
        self._clock = clock
        self._fifo = bytearray()
        self._at_host = bytearray()
        self._stalls: set[str] = set()
        self._next_packet_us = 0

    def reset(self) -> None:
        """The device leaves the bus, and whatever was on its way is lost."""
        self._transmit()
        self.interrupt_byte, self.interrupted = CTRL_C, False
        for buffer in (self.ring, self.unsent, self._fifo):
            buffer.clear()

    # The host's side.

    def set_dtr(self, high: bool) -> None:
        """A program opens or closes the port."""
        self._transmit()
        if high and not self.dtr:
            self._next_packet_us = self._clock.now_us + CONNECT_DELAY_US
        elif self.dtr and not high:
            self._fifo.clear()
        self.dtr = high

    def stall(self, cause: str, stalled: bool) -> None:
        """While any cause holds, the host keeps the port open and reads nothing."""
        self._transmit()
        if stalled:
            self._stalls.add(cause)
        elif cause in self._stalls:
            self._stalls.remove(cause)
            self._next_packet_us = max(self._next_packet_us, self._clock.now_us)

    def host_write(self, data: bytes) -> None:
        self.unsent += data
        self._receive()

    def host_read(self) -> bytes:
        self._transmit()
        if self._stalls:
            return b""
        data = bytes(self._at_host)
        self._at_host.clear()
        return data

    # The board's side.

    @property
    def room(self) -> int:
        """Bytes that can be written without waiting."""
        if self._next_packet_us <= self._clock.now_us:
            self._transmit()
        return FIFO_BYTES - len(self._fifo) if self.dtr else FIFO_BYTES

    def queue(self, data: bytes) -> int:
        """Put what fits in the FIFO. With nobody connected, the newest bytes push out the old."""
        if self.dtr:
            data = data[: self.room]
            if not self._fifo:
                self._next_packet_us = max(self._next_packet_us, self._clock.now_us + PACKET_US)
        self._fifo += data
        del self._fifo[:-FIFO_BYTES]
        self.recent = (self.recent + data)[-FIFO_BYTES:]
        if self.echo and self.dtr:
            self.host_write(data)
        return len(data)

    def write(self, data: bytes, wait_us: Callable[[int], None]) -> int:
        """One low-level write: it gives up on the rest after 500 ms without room."""
        sent, waited_us = self.queue(data), 0
        while sent < len(data) and waited_us < WRITE_TIMEOUT_US:
            if queued := self.queue(data[sent : sent + FIFO_BYTES]):
                sent, waited_us = sent + queued, 0
            else:
                pause_us = 1000 if self._stalls else PACKET_US
                wait_us(pause_us)
                waited_us += pause_us
        return sent

    def read(self, count: int) -> bytes:
        """Up to `count` bytes from the ring, without waiting."""
        data = bytes(self.ring[:count])
        del self.ring[:count]
        if self.unsent:
            self._receive()
        return data

    def _receive(self) -> None:
        """Ctrl-C acts as it enters the ring, so it cannot overtake bytes that are held off."""
        while self.unsent and (room := RING_BYTES - len(self.ring)):
            at = self.unsent.find(self.interrupt_byte, 0, room) if self.interrupt_byte >= 0 else -1
            if at < 0:
                self.ring += self.unsent[:room]
                del self.unsent[:room]
            else:
                self.ring.clear()
                del self.unsent[: at + 1]
                self.interrupted = True

    def _transmit(self) -> None:
        """Send the packets for which there has been time."""
        while self._fifo and self.dtr and self._next_packet_us <= self._clock.now_us:
            if self._stalls and len(self._at_host) >= HOST_BUFFER_BYTES:
                return
            packet = self._fifo[:PACKET_BYTES]
            del self._fifo[:PACKET_BYTES]
            self._at_host += packet
            self._next_packet_us += PACKET_US
