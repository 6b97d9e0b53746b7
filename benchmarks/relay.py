"""A distant server, made on loopback: a relay that delays all bytes, and keeps their order."""

import asyncio
import random
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress


class Relay:
    """Listens at `url`. A `round_trip`, and up to `jitter` more each way, are in seconds, and may be changed."""

    url: str

    def __init__(self, port: int) -> None:
        self.round_trip = self.jitter = 0.0
        self._port = port

    async def _connect(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
        with suppress(asyncio.CancelledError):  # the relay is closing
            await asyncio.gather(self._carry(reader, far_writer), self._carry(far_reader, writer))

    async def _carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        loop, due = asyncio.get_running_loop(), 0.0

        def deliver(data: bytes) -> None:
            if not writer.is_closing():
                writer.write(data)

        with suppress(ConnectionError):
            while data := await reader.read(1 << 16):
                due = max(due + 1e-6, loop.time() + self.round_trip / 2 + random.uniform(0, self.jitter))
                loop.call_at(due, deliver, data)
        loop.call_at(due + 1e-6, writer.close)

    @contextmanager
    def running(self) -> Iterator["Relay"]:
        with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
            loop = runner.get_loop()
            server = runner.run(asyncio.start_server(self._connect, "127.0.0.1", 0))
            self.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
            thread = threading.Thread(target=loop.run_forever)
            thread.start()
            try:
                yield self
            finally:
                loop.call_soon_threadsafe(loop.stop)
                thread.join()
                server.close()
