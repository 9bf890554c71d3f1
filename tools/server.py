"""A static server that behaves like GitHub Pages: gzip, ETags, and any sub-path."""

import gzip
import sys
import zlib
from functools import lru_cache
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any, Self
from urllib.parse import unquote, urlsplit

# Not `mimetypes`, which on Windows takes whatever the registry says.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".xz": "application/x-xz",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}
_ALREADY_PACKED = (".zip", ".xz", ".png")


@lru_cache(maxsize=64)
def _gzipped(data: bytes) -> bytes:
    return gzip.compress(data, 6)


class _Handler(BaseHTTPRequestHandler):
    server: "Server"

    def do_GET(self) -> None:
        path = unquote(urlsplit(self.path).path)
        if not (file := self.server.find(path)):
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        data = file.read_bytes()
        tag = f'"{zlib.crc32(data):x}"'
        headers = {"ETag": tag, "Cache-Control": f"max-age={self.server.max_age}"}
        status = HTTPStatus.OK
        if self.headers["If-None-Match"] == tag:
            status, data = HTTPStatus.NOT_MODIFIED, b""
        else:
            kind = _TYPES.get(file.suffix, "text/plain")
            if (
                "gzip" in self.headers.get("Accept-Encoding", "")
                and file.suffix not in _ALREADY_PACKED
            ):
                data, headers["Content-Encoding"] = _gzipped(data), "gzip"
            headers |= {"Content-Type": kind, "Content-Length": str(len(data))}
        self.server.sent.append((path, len(data)))
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, format: str, *args: Any) -> None:
        pass


class Server(ThreadingHTTPServer):
    """As a context manager, it serves in the background."""

    request_queue_size = 128

    def __init__(
        self,
        root: Path,
        *,
        host: str = "127.0.0.1",
        port: int = 0,
        base: str = "/",
        max_age: int = 0,
    ) -> None:
        super().__init__((host, port), _Handler)
        self.root, self.base, self.max_age = root, base, max_age
        self.url = f"http://{host.replace('0.0.0.0', '127.0.0.1')}:{self.server_port}{base}"
        self.sent: list[tuple[str, int]] = []  # Each answer's path and bytes.

    def find(self, path: str) -> Path | None:
        if not path.startswith(self.base) or "\0" in path:
            return None
        file = (self.root / path.removeprefix(self.base)).resolve()
        file = file / "index.html" if file.is_dir() else file
        return file if file.is_relative_to(self.root.resolve()) and file.is_file() else None

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # That is only a tab being closed.
            super().handle_error(request, client_address)

    def __enter__(self) -> Self:
        Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *args: object) -> None:
        self.shutdown()
        self.server_close()
