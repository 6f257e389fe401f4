"""The host's end of the chip's USB cable, joined to the serial model."""

from collections.abc import Callable
from typing import Any

from rp2040py.usb.cdc import USBCDC

from fadestone.sim.chip.cpu import Cpu
from fadestone.sim.parts.usb import UsbSerial

_PACKET_NS = 50_000  # 64 bytes at full speed
_RETRY_NS = 250_000


class UsbHost:
    """Unlike rp2040py's, it sends no empty packets, and it takes none that it has no room for."""

    def __init__(self, cpu: Cpu, serial: UsbSerial, on_output: Callable[[bytes], None]) -> None:
        serial.interrupt_byte = -1  # Ctrl-C is the guest's business
        self._cpu = cpu
        self._serial = serial
        self._on_output = on_output
        self._controller = controller = cpu.mcu.usb_ctrl
        self._cdc: Any = USBCDC(controller)
        self._cdc.on_serial_data = self._offer
        self._wanted = 0  # the size of the packet that the guest is ready for
        self._offered = bytearray()
        self._retry = cpu.alarm(self._take)
        self._stock_read, controller.on_endpoint_read = controller.on_endpoint_read, self._read
        self._complete = controller._indicate_buffer_ready
        controller._indicate_buffer_ready = self._complete_unless_offering

    def attend(self) -> None:
        """Pass on whatever the host program has done since the last time."""
        cdc, serial = self._cdc, self._serial
        if cdc._initialized and cdc.dtr != serial.dtr:
            cdc.set_control_lines(dtr=serial.dtr, rts=serial.dtr)
        if self._wanted and serial.ring:
            packet, self._wanted = serial.read(self._wanted), 0
            self._controller.endpoint_read_done(cdc._out_endpoint, packet, _PACKET_NS // 1000)

    def _read(self, endpoint: int, size: int) -> None:
        if endpoint == self._cdc._out_endpoint:
            self._wanted = size
            self.attend()
        else:
            self._stock_read(endpoint, size)

    def _complete_unless_offering(self, endpoint: int, out: bool) -> None:
        if out or endpoint != self._cdc._in_endpoint:
            self._complete(endpoint, out)

    def _offer(self, data: bytes | bytearray) -> None:
        self._offered += data
        self._on_output(bytes(data))
        self._retry.schedule(_PACKET_NS)

    def _take(self) -> None:
        self._cpu.sync()
        if self._serial.dtr:
            del self._offered[: self._serial.queue(bytes(self._offered))]
        if self._offered:
            self._retry.schedule(_RETRY_NS)
        else:
            self._complete(self._cdc._in_endpoint, False)
