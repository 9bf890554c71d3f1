// Starts PyScript, shows the download's progress, and notices when it goes wrong.
const { foothold } = window;
const meta = (name) => document.querySelector(`meta[name=${name}]`)?.content;
const absolute = (path) => new URL(path, document.baseURI).href;

// PyScript waits for an IndexedDB package cache, and for ever if site data is blocked. We install
// no packages, so it gets an empty stand-in.
function standInForPackageCache() {
  const answer = (result) => {
    const request = {};
    queueMicrotask(() => request.onsuccess({ target: { result } }));
    return request;
  };
  const store = { getAllKeys: () => answer([]), clear: () => answer() };
  const database = { transaction: () => ({ objectStore: () => store }), close() {} };
  const { open } = IDBFactory.prototype;
  IDBFactory.prototype.open = function (name, ...rest) {
    return name.startsWith("IDBMap/") ? answer(database) : open.call(this, name, ...rest);
  };
}

// Left alone, the runtime asks for its files one after another. The build lists them with their
// sizes, so they all start now, and each is handed over when it is asked for.
function fetchAhead(sizes) {
  const bar = document.getElementById("progress");
  const firstVisit = !navigator.serviceWorker?.controller;
  const nativeFetch = window.fetch;
  const started = new Map();

  async function follow(response) {
    const reader = response.body.getReader();
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      bar.value += chunk.value.length;
      foothold.stillGoing();
    }
  }

  async function get(...request) {
    const response = await nativeFetch(...request).catch((error) => {
      foothold.fail();
      throw error;
    });
    if (!response.ok) foothold.fail();
    return response;
  }

  foothold.downloaded = new Map(); // offline.js stores these, so that none is fetched twice.
  for (const path of Object.keys(sizes)) {
    const url = absolute(path);
    const arriving = get(url).then((response) => {
      if (firstVisit && response.ok) {
        foothold.downloaded.set(url, response.clone());
        follow(response.clone());
      }
      return response;
    });
    started.set(url, arriving);
  }
  if (firstVisit && started.size) {
    bar.max = Object.values(sizes).reduce((sum, size) => sum + size);
    bar.value = 0;
    document.getElementById("first-download").hidden = false;
  }

  window.fetch = (resource, options) => {
    const url = absolute(resource.url ?? resource);
    const response = started.get(url) ?? get(resource, options);
    started.delete(url);
    return response;
  };
  addEventListener("foothold:ready", () => {
    window.fetch = nativeFetch;
  });
}

// Python has run to its end, or has thrown. Either way `fail` does nothing once it is ready.
for (const kind of ["py:done", "error", "unhandledrejection"]) {
  addEventListener(kind, () => foothold.fail());
}
addEventListener("py:progress", foothold.stillGoing);

standInForPackageCache();
fetchAhead(JSON.parse(meta("downloads") ?? "{}"));
for (const href of meta("modules")?.split(" ") ?? []) {
  document.head.append(
    Object.assign(document.createElement("link"), { rel: "modulepreload", href }),
  );
}
import(absolute(meta("pyscript"))).then(({ hooks }) => {
  // This hook is for workers, which we do not use, and is all that needs 'unsafe-eval'.
  hooks.worker.onBeforeRunAsync.clear();
});
