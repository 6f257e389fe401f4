"""Serial ports that other programs can open: a pty, or a loopback socket where there is none."""

import contextlib
import os
import re
import select
import socket
import sys
import tempfile
import time
from pathlib import Path
from typing import Protocol

# Any web page can make a browser send a request to a loopback port.
_HTTP_REQUEST = re.compile(rb"[A-Z]{3,7} /")
_SOCKET_BUFFER_BYTES = 4096


class Port(Protocol):
    """Only `wait` blocks. With no client, what is sent is thrown away."""

    name: str

    def receive(self, limit: int) -> bytes: ...

    def send(self, data: bytes) -> int: ...

    def wait(self, seconds: float) -> None:
        """Sleep, but no longer than it takes a client to write."""

    def unplug(self) -> None:
        """The client gets an error, and nobody can connect until `plug`."""

    def plug(self) -> None: ...

    def close(self) -> None: ...


def open_port(use_socket: bool = False, stable_name: bool = False) -> Port:
    if not use_socket and sys.platform != "win32":
        with contextlib.suppress(ImportError, OSError):
            return PtyPort(stable_name)
    return SocketPort()


class PtyPort:
    """Each `plug` makes a new pty. With `stable_name`, the name is a link that follows it."""

    def __init__(self, stable_name: bool) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="fadestone-") if stable_name else None
        self._master: int | None = None
        self._attached = False
        self.name = ""
        self.plug()

    def plug(self) -> None:
        if self._master is not None or sys.platform == "win32":
            return
        import tty

        self._master, client_end = os.openpty()
        tty.setraw(client_end)
        self.name = os.ttyname(client_end)
        # Holding this end open would hide whether a client has it.
        os.close(client_end)
        os.set_blocking(self._master, False)
        if self._folder:
            link = Path(self._folder.name, "serial")
            link.symlink_to(self.name)
            self.name = str(link)

    def unplug(self) -> None:
        if self._master is not None:
            if self._folder:
                Path(self.name).unlink()
            os.close(self._master)
        self._master, self._attached = None, False

    def receive(self, limit: int) -> bytes:
        if self._master is None:
            return b""
        try:
            data = os.read(self._master, limit)
        except BlockingIOError:
            self._attached = True
            return b""
        except OSError:  # Linux's way to say that nobody has the other end; macOS reads nothing
            data = b""
        self._attached = bool(data)
        return data

    def send(self, data: bytes) -> int:
        if self._master is None or not self._attached:
            return len(data)
        try:
            return os.write(self._master, data)
        except BlockingIOError:
            return 0
        except OSError:
            return len(data)

    def wait(self, seconds: float) -> None:
        if self._master is not None and self._attached:
            select.select([self._master], [], [], seconds)
        else:
            time.sleep(seconds)

    def close(self) -> None:
        self.unplug()
        if self._folder:
            self._folder.cleanup()


class SocketPort:
    """One client at a time, as with a real port; another is hung up on."""

    def __init__(self) -> None:
        self._server = socket.create_server(("127.0.0.1", 0))
        self._server.setblocking(False)
        self._client: socket.socket | None = None
        self._heard = False
        self._plugged = True
        self.name = f"socket://127.0.0.1:{self._server.getsockname()[1]}"

    def plug(self) -> None:
        self._plugged = True

    def unplug(self) -> None:
        self._plugged = False
        self._hang_up()

    def receive(self, limit: int) -> bytes:
        data = self._read(limit)
        if not data:
            self._accept()
        return data

    def send(self, data: bytes) -> int:
        try:
            return self._client.send(data) if self._client else len(data)
        except BlockingIOError:
            return 0
        except OSError:
            self._hang_up()
            return len(data)

    def wait(self, seconds: float) -> None:
        select.select([self._client or self._server], [], [], seconds)

    def close(self) -> None:
        self._hang_up()
        self._server.close()

    def _read(self, limit: int) -> bytes:
        try:
            data = self._client.recv(limit) if self._client else b""
        except BlockingIOError:
            return b""
        except OSError:
            data = b""
        if not data or (not self._heard and _HTTP_REQUEST.match(data)):
            self._hang_up()
            return b""
        self._heard = True
        return data

    def _accept(self) -> None:
        try:
            client, _ = self._server.accept()
        except OSError:
            return
        if self._has_client() or not self._plugged:
            client.close()
            return
        client.setblocking(False)
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        client.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SOCKET_BUFFER_BYTES)
        self._client, self._heard = client, False

    def _has_client(self) -> bool:
        try:
            if self._client and self._client.recv(1, socket.MSG_PEEK):
                return True
        except BlockingIOError:
            return True
        except OSError:
            pass
        self._hang_up()
        return False

    def _hang_up(self) -> None:
        if self._client:
            self._client.close()
        self._client = None
