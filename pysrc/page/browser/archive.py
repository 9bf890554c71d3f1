"""The archive, in IndexedDB. Nothing here is touched until something needs it."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

from pyodide.ffi import JsException
from pyscript import window
from pyscript.ffi import create_proxy, to_js

from athletics._play.storage.archive import ArchiveError

from .device import library

_DATABASE, _STORE = "foothold", "records"
_PATIENCE = 15  # Seconds. A page that has been cut off from IndexedDB is never told so.
_LAST_CHARACTER = "\uffff"


class IndexedArchive:
    def __init__(self) -> None:
        self._idb: Any = None
        self._database: Any = None
        self._on_open = {
            "upgrade": create_proxy(lambda database, *_: database.createObjectStore(_STORE)),
            "blocking": create_proxy(self._close),
            "terminated": create_proxy(self._close),
        }

    async def open(self) -> "IndexedArchive":
        if self._database is None:
            async with self._guarded():
                self._idb = await library("archive-library")
                self._database = await self._idb.openDB(_DATABASE, 1, to_js(self._on_open))
        return self

    async def keys(self, prefix: str) -> list[str]:
        async with self._guarded():
            return list((await self._connected().getAllKeys(_STORE, _starting(prefix))).to_py())

    async def has_any(self, prefix: str) -> bool:
        async with self._guarded():
            return bool(await self._connected().getKey(_STORE, _starting(prefix)))

    async def get(self, keys: Sequence[str]) -> dict[str, str]:
        async with self._guarded():
            transaction = self._connected().transaction(_STORE)
            store = self._idb.unwrap(transaction.store)  # Or each request would make a promise.
            requests = [store.get(key) for key in keys]
            await transaction.done
            found = zip(keys, (request.result for request in requests), strict=True)
            return {key: text for key, text in found if isinstance(text, str)}

    async def between(self, first: str, last: str) -> dict[str, str]:
        async with self._guarded():
            transaction = self._connected().transaction(_STORE)
            store, span = self._idb.unwrap(transaction.store), window.IDBKeyRange.bound(first, last)
            keys, texts = store.getAllKeys(span), store.getAll(span)
            await transaction.done
            return dict(zip(keys.result.to_py(), texts.result.to_py(), strict=True))

    async def put(self, texts: Mapping[str, str]) -> None:
        async with self._guarded():
            # Strict, since the local copy goes as soon as this has completed.
            strict = to_js({"durability": "strict"})
            transaction = self._connected().transaction(_STORE, "readwrite", strict)
            store = self._idb.unwrap(transaction.store)
            # A Map calls `put(text, key)` for each, with no trip back to Python in between.
            window.Map.new(to_js([list(pair) for pair in texts.items()])).forEach(store.put, store)
            transaction.commit()  # At once: a frozen tab's open transaction would block the others.
            await transaction.done

    async def remove(self, key: str) -> None:
        async with self._guarded():
            await self._connected().delete(_STORE, key)

    async def drop(self, prefix: str) -> None:
        async with self._guarded():
            await self._connected().delete(_STORE, _starting(prefix))

    def _connected(self) -> Any:
        if self._database is None:
            raise ArchiveError
        return self._database

    @asynccontextmanager
    async def _guarded(self) -> AsyncIterator[None]:
        """Turns any failure into an `ArchiveError`, after which the database is opened afresh."""
        try:
            async with asyncio.timeout(_PATIENCE):
                yield
        except (JsException, TimeoutError):
            self._close()
            raise ArchiveError from None

    def _close(self, *_: object) -> None:
        database, self._database = self._database, None
        if database is not None:
            with suppress(JsException):
                database.close()


def _starting(prefix: str) -> Any:
    return window.IDBKeyRange.bound(prefix, prefix + _LAST_CHARACTER)
