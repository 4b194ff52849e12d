"""Answers an aiohttp request with a Flask app.

The app runs on a thread and the event loop sends its answer, so a device that reads slowly holds no thread. The
ready-made adapters either write from the thread, or gather the whole answer first, which a stream never finishes.
"""

import asyncio
import io
import sys
from contextlib import closing, suppress
from typing import Any
from urllib.parse import unquote
from wsgiref.types import WSGIApplication

from aiohttp import web
from werkzeug import Response
from werkzeug.wsgi import FileWrapper

_CHUNK_SIZE = 65_536  # bytes that are written at a time


class Body(io.RawIOBase):
    """A request's body. What `read_ahead` has not taken is received only if the app asks for it."""

    def __init__(self, request: web.BaseRequest, timeout: float) -> None:
        self._request, self._timeout, self._loop = request, timeout, asyncio.get_running_loop()
        self._ahead = io.BytesIO()

    async def _receive(self, most: int) -> bytes:
        return await asyncio.wait_for(self._request.content.read(most), self._timeout)

    async def read_ahead(self, most: int) -> None:
        """Receives up to `most` bytes, unless the body is declared to be longer."""
        if (self._request.content_length or 0) <= most:
            while self._request.can_read_body and self._ahead.tell() < most:
                self._ahead.write(await self._receive(most))
            self._ahead.seek(0)

    def readinto(self, buffer: Any) -> int:
        size = len(buffer)
        data = self._ahead.read(size) or asyncio.run_coroutine_threadsafe(self._receive(size), self._loop).result()
        buffer[: len(data)] = data
        return len(data)


def wsgi_environ(request: web.BaseRequest, body: Body, listening_at: tuple[str, int]) -> dict[str, Any]:
    environ: dict[str, Any] = {
        "REQUEST_METHOD": request.method,
        "PATH_INFO": unquote(request.rel_url.raw_path, "latin-1"),
        "QUERY_STRING": request.rel_url.raw_query_string,
        "REMOTE_ADDR": request.remote,
        "SERVER_NAME": listening_at[0],
        "SERVER_PORT": str(listening_at[1]),
        "wsgi.url_scheme": request.scheme,
        "wsgi.input": body,
        "wsgi.errors": sys.stderr,
        "wsgi.file_wrapper": lambda file, _: FileWrapper(file, _CHUNK_SIZE),
    }
    if request.content_length is None:
        environ["wsgi.input_terminated"] = True
    for name, value in request.raw_headers:
        if b"_" not in name:  # it would pass for the header that has a hyphen there
            key, text = name.decode("latin-1").upper().replace("-", "_"), value.decode("latin-1")
            key = key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"
            environ[key] = f"{environ[key]}, {text}" if key in environ else text
    return environ


def run_app(app: WSGIApplication, request: web.BaseRequest, environ: dict[str, Any]) -> Response:
    """For a worker thread. It does no work for a device that has left meanwhile, and gathers a short answer whole."""
    if request.transport is None:
        raise ConnectionResetError
    answer = Response.from_app(app, environ)
    if (answer.content_length or sys.maxsize) <= _CHUNK_SIZE:
        answer.make_sequence()
    return answer


async def send(request: web.BaseRequest, answer: Response) -> web.StreamResponse:
    with closing(answer):
        if answer.is_sequence:
            return web.Response(body=answer.get_data(), status=answer.status_code, headers=list(answer.headers))
        response = web.StreamResponse(status=answer.status_code, headers=list(answer.headers))
        chunks = answer.iter_encoded()
        with suppress(ConnectionError):
            await response.prepare(request)
            while (chunk := await asyncio.to_thread(next, chunks, None)) is not None:
                for start in range(0, len(chunk), _CHUNK_SIZE):
                    await response.write(chunk[start : start + _CHUNK_SIZE])
        return response
