// Starts PyScript, shows the download's progress, and notices when it goes wrong.
// It is not a module, and runs in the head, so that the runtime is on its way during parsing.
// docs/runtime.md lists what it changes in PyScript and Pyodide, and tools/patches.py guards that.
(() => {
  const root = document.documentElement;
  const parsed = new Promise((done) =>
    window.foothold ? done() : addEventListener("foothold:parsed", done),
  );
  const fail = () => parsed.then(() => window.foothold.fail());
  const stillGoing = () => window.foothold?.stillGoing();
  const meta = (name) => document.querySelector(`meta[name=${name}]`)?.content;
  const absolute = (path) => new URL(path, document.baseURI).href;
  const add = (tag, fields) =>
    document.head.append(Object.assign(document.createElement(tag), fields));

  const nativeFetch = window.fetch.bind(window);
  const downloaded = new Map();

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

  async function get(...request) {
    const response = await nativeFetch(...request).catch((error) => {
      fail();
      throw error;
    });
    if (!response.ok) fail();
    return response;
  }

  let unpacker;
  let progress;
  async function getPacked(url, size, total) {
    unpacker ??= import(absolute(meta("unpacker")));
    const [packed] = await Promise.all([get(`${url}.xz`), unpacker]);
    progress ??= parsed.then(() => {
      const banner = document.getElementById("first-download");
      document.getElementById("toast")?.append(banner); // Above the dock, however tall that is.
      banner.hidden = false;
      return Object.assign(document.getElementById("progress"), { max: total, value: 0 });
    });
    const response = self.unpack(url, packed, size, async (bytes) => {
      stillGoing();
      (await progress).value += bytes;
    });
    // offline.js stores these, so that none is fetched or unpacked twice.
    downloaded.set(url, response.clone().blob());
    return response;
  }

  // Only the service worker has them unpacked.
  async function getLarge(url, size, total) {
    const kept = navigator.serviceWorker?.controller && (await nativeFetch(url).catch(() => null));
    return kept?.ok ? kept : getPacked(url, size, total);
  }

  // Most of a body does not arrive until something reads it.
  async function readAhead(arriving) {
    const response = await arriving;
    if (!response.url.endsWith(".zip")) return response;
    const bytes = response.arrayBuffer();
    return Object.assign(response, { arrayBuffer: () => bytes });
  }

  // Left alone, the runtime asks for its files one after another. The build lists them, those that
  // are packed with their size, so they all start now, and each is handed over when it is asked for.
  function fetchAhead(sizes) {
    const total = Object.values(sizes).reduce((sum, size) => sum + size, 0);
    const started = new Map();
    for (const [path, size] of Object.entries(sizes)) {
      const url = absolute(path);
      const arriving = size ? getLarge(url, size, total) : get(url);
      started.set(url, path.endsWith(".wasm") ? compileAhead(arriving) : readAhead(arriving));
    }
    window.fetch = (resource, options) => {
      const url = absolute(resource.url ?? resource);
      if (options?.cache) return nativeFetch(resource, options); // A repair.
      const response = started.get(url) ?? get(resource, options);
      started.delete(url);
      return response;
    };
    addEventListener("foothold:ready", () => {
      window.fetch = nativeFetch;
    });
  }

  // Pyodide would compile its WebAssembly only after PyScript and its own scripts had loaded.
  async function compileAhead(arriving) {
    const compiled = WebAssembly.compileStreaming(arriving);
    const { instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = async (_, imports) => {
      WebAssembly.instantiateStreaming = instantiateStreaming;
      const module = await compiled;
      return { module, instance: await WebAssembly.instantiate(module, imports) };
    };
    return new Response();
  }

  async function boot() {
    // Python has run to its end, or has thrown. Either way `fail` does nothing once it is ready.
    for (const kind of ["py:done", "error", "unhandledrejection"]) addEventListener(kind, fail);
    addEventListener("py:progress", stillGoing);
    standInForPackageCache();
    // Pyodide would switch stacks, which we never need, and which can crash Chromium's tab.
    delete WebAssembly.Suspending;
    for (const href of meta("modules")?.split(" ") ?? [])
      add("link", { rel: "modulepreload", href });
    const src = meta("pyodide-script");
    self.pyodideScript =
      src && new Promise((onload, onerror) => add("script", { src, onload, onerror }));
    fetchAhead(JSON.parse(meta("downloads") ?? "{}"));
    await parsed; // PyScript looks for its tags as it loads.
    const { hooks } = await import(absolute(meta("pyscript")));
    // This hook is for workers, which we do not use, and is all that needs 'unsafe-eval'.
    hooks.worker.onBeforeRunAsync.clear();
    // The build's app.zip also has PyScript's own Python, compiled, which is then found first.
    hooks.main.onReady.add(({ interpreter }) => {
      if (meta("downloads")) interpreter.pyimport("bundles").install("/app.zip");
      window.foothold.downloaded = downloaded;
    });
  }

  if (!root.hasAttribute("data-too-old") && location.protocol !== "file:") boot();
})();
