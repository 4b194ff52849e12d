"""Serves an app with aiohttp, and keeps any one device from using up the connections or the threads."""

import asyncio
import logging
import socket
import ssl
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import Context
from dataclasses import dataclass
from math import inf
from typing import Any, cast
from wsgiref.types import WSGIApplication

from aiohttp import web
from aiohttp.http import HttpProcessingError

from feltwatch_dashboard import wsgi
from feltwatch_dashboard.addresses import LOOPBACK
from feltwatch_dashboard.ports import EVERY_NETWORK, listen
from feltwatch_engine.errors import InputError
from feltwatch_vision.capture.phone import LARGEST_PICTURE

MOST_CONNECTIONS = 400  # a browser keeps up to six open
LARGEST_REQUEST = 100_000  # bytes of any body but an upload from the dealer or a phone's picture
CONNECTION = "feltwatch.connection"  # the key of a request's `Connection` in its WSGI environ
_MOST_RECEIVED = 2 * LARGEST_PICTURE  # bytes that anyone but the dealer may send for one answer
_STALLED = 5.0  # seconds for which a device may leave an answer unread
_SEND_BUFFER = 128_000  # bytes; a larger one would hide for minutes that a stream is not being read
_MALFORMED = (HttpProcessingError, web.RequestPayloadError)
_log = logging.getLogger(__name__)
# A malformed request is answered with status 400, and is nothing to print at the host's terminal.
_log.addFilter(lambda record: not (record.exc_info and isinstance(record.exc_info[1], _MALFORMED)))


@dataclass(frozen=True)
class Limits:
    """What one port allows."""

    threads: int
    timeout: float  # seconds of silence on a connection
    largest_body: int  # bytes; below this, the app refuses in its own words
    most_from_one: float = inf  # connections from one device, unless it is the host


class Connection(asyncio.Protocol):
    """Passes a connection's events on to aiohttp, and drops it if its device sends too much or stops reading."""

    task: asyncio.Task[None]  # which lasts as long as the connection, and drops it when cancelled
    _stall: asyncio.TimerHandle

    def __init__(self, address: str, http: asyncio.Protocol) -> None:
        self.address, self._http, self.lost = address, http, asyncio.Event()
        self.is_dealers, self.last_heard = False, time.monotonic()
        self.received = 0  # bytes since the last answer
        self.patience = _STALLED  # a route may allow the host longer

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._http.connection_made(transport)

    def data_received(self, data: bytes) -> None:
        self.received, self.last_heard = self.received + len(data), time.monotonic()
        if self.received > _MOST_RECEIVED and not self.is_dealers:
            self.task.cancel()
        self._http.data_received(data)

    def pause_writing(self) -> None:
        self._stall = asyncio.get_running_loop().call_later(self.patience, self.task.cancel)
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._stall.cancel()
        self._http.resume_writing()

    def connection_lost(self, error: Exception | None) -> None:
        self.lost.set()
        self._http.connection_lost(error)


def _is_the_host(accepted: socket.socket, address: str) -> bool:
    return bool(address == accepted.getsockname()[0])


class WebServer:
    """Serves on a thread of its own until it is closed."""

    _listener: socket.socket
    _accepting: asyncio.Task[None]
    address: tuple[str, int]

    def __init__(
        self, app: WSGIApplication, listener: socket.socket, limits: Limits, tls: ssl.SSLContext | None = None
    ) -> None:
        self._app, self._limits = app, limits
        handshake = {"ssl": tls, "ssl_handshake_timeout": limits.timeout, "ssl_shutdown_timeout": 1}
        self._tls: dict[str, Any] = handshake if tls else {}
        self.connections = set[Connection]()
        self._use(listener)
        self._loop = asyncio.new_event_loop()
        self._loop.set_default_executor(ThreadPoolExecutor(limits.threads, "request"))
        self._serving = self._loop.create_task(self._serve())
        self.thread = threading.Thread(target=self._run, name=f"port {self.address[1]}", daemon=True)
        self.thread.start()

    def _use(self, listener: socket.socket) -> None:
        self._listener, self.address = listener, listener.getsockname()
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
        listener.setblocking(False)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(asyncio.wait([self._serving]))
        self._listener.close()  # in case a last request opened it again

    def close(self) -> None:
        """Drops every connection, and waits for the requests that the app has already begun."""
        self._loop.call_soon_threadsafe(self._serving.cancel)
        self.thread.join()

    def open_to_the_network(self, is_open: bool) -> None:
        """Listens on every network, or on loopback alone. This machine's own connections are kept either way.

        Raises InputError, and listens as it did before, if the port cannot be had.
        """
        if is_open != (self.address[0] == EVERY_NETWORK):
            asyncio.run_coroutine_threadsafe(self._listen_again(is_open), self._loop).result()

    async def _listen_again(self, lan: bool) -> None:
        await self._stop_listening()  # first, since Linux lets only one socket listen on a port
        try:
            self._use(listen(self.address[1], lan))
        except InputError:
            self._use(listen(self.address[1], not lan))
            raise
        finally:
            self._accepting = asyncio.create_task(self._accept())
        for connection in self.connections:
            if not lan and connection.address not in LOOPBACK:
                connection.task.cancel()

    async def _stop_listening(self) -> None:
        self._accepting.cancel()
        await asyncio.wait([self._accepting])
        self._listener.close()

    async def _serve(self) -> None:
        self._http = web.Server(
            self._answer, keepalive_timeout=self._limits.timeout, auto_decompress=False, access_log=None, logger=_log
        )
        self._accepting = asyncio.create_task(self._accept())
        try:
            await asyncio.Event().wait()  # until it is cancelled
        finally:
            await self._stop_listening()
            for connection in self.connections:
                connection.task.cancel()
            await self._http.shutdown(_STALLED)

    async def _accept(self) -> None:
        while True:
            with suppress(OSError):  # a device gave up before it was accepted
                accepted, (address, _) = await self._loop.sock_accept(self._listener)
                self._admit(accepted, Connection(address, self._http()))
            await asyncio.sleep(0)  # or a flood of new connections would hold up the open ones

    def _admit(self, accepted: socket.socket, connection: Connection) -> None:
        held = Counter(other.address for other in self.connections)
        if held[connection.address] >= self._limits.most_from_one and not _is_the_host(accepted, connection.address):
            accepted.close()
            return
        if len(self.connections) >= MOST_CONNECTIONS:
            # The device with the most connections loses its idlest, so that the other phones keep theirs.
            idlest = min(self.connections, key=lambda other: (other.is_dealers, -held[other.address], other.last_heard))
            self.connections.remove(idlest)
            idlest.task.cancel()
        self.connections.add(connection)
        connection.task = asyncio.create_task(self._keep_open(accepted, connection))

    async def _keep_open(self, accepted: socket.socket, connection: Connection) -> None:
        transport = None
        try:
            with suppress(OSError):  # every browser breaks off its first handshake, to warn of the certificate
                transport, _ = await self._loop.connect_accepted_socket(lambda: connection, accepted, **self._tls)
                await connection.lost.wait()
        finally:
            self.connections.discard(connection)
            if transport and not connection.lost.is_set():
                transport.abort()

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        connection = cast(Connection | None, request.transport and request.transport.get_protocol())
        if (request.content_length or 0) > self._limits.largest_body:
            return web.Response(status=413, text="that is too large")
        # A browser waits for each answer. With nothing received since the last, this request was pipelined.
        if connection and connection.received:
            with suppress(ConnectionError, TimeoutError):
                body = wsgi.Body(request, self._limits.timeout)
                await body.read_ahead(LARGEST_REQUEST)  # so that a slow sender keeps no thread waiting
                environ = wsgi.wsgi_environ(request, body, self.address) | {CONNECTION: connection}
                # In an empty context, or Flask would reuse the `g`, and the role, of the request that opened this port.
                answer = await asyncio.to_thread(Context().run, wsgi.run_app, self._app, request, environ)
                connection.received = 0
                return await wsgi.send(request, answer)
        refusal = web.Response(status=400)
        refusal.force_close()
        return refusal
