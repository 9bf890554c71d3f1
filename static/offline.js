// Offline use, updates and repair. None of it may depend on Python, which may be what is broken.
const byId = (id) => document.getElementById(id);
const version = document.querySelector("meta[name=version]")?.content;
const scope = new URL(".", document.baseURI).href;
const cachePrefix = `foothold ${scope} `; // As in sw.js. Other sites may share this origin.
const GETTING_READY = "Getting ready for offline use…";
let offered; // The worker whose update the player has been shown.
let changed = ""; // What to say of a host that changes the files.

function toast(text, ms = 5000) {
  const note = Object.assign(document.createElement("div"), {
    className: "toast",
    textContent: text,
    onclick: () => note.remove(),
  });
  byId("app-toast").replaceChildren(note);
  setTimeout(() => note.remove(), ms);
}

function report(state, ready = false) {
  byId("offline-state").textContent = state;
  document.documentElement.toggleAttribute("data-offline", ready);
}

function offerUpdate(worker) {
  if (worker === offered) return;
  offered = worker;
  byId("update").hidden = false;
  byId("update-later").onclick = () => {
    byId("update").hidden = true;
  };
  byId("update-now").onclick = () => {
    // Another tab may have switched versions already.
    if (worker.state !== "installed") return location.reload();
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    worker.postMessage("take over");
  };
}

// Has a worker fetch what its cache lacks. It answers with its `version`, and whether it is `whole`.
function refill(worker) {
  return new Promise((answered) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => answered(data);
    worker.postMessage("refill", [port2]);
  });
}

// Sees that a whole version is in charge, and reports whether one is. A takeover runs it again.
async function review(registration) {
  const { active, waiting } = registration;
  if (!active) return;
  report(GETTING_READY);
  const next = waiting && (await refill(waiting));
  if (next?.whole) {
    // With the old cache gone, this page came from the host and is the new version already.
    if (next.version === version) return waiting.postMessage("take over");
    offerUpdate(waiting);
  }
  const { whole } = await refill(active);
  if (registration.active !== active) return;
  if (whole) return report(changed || "Ready for offline use.", true);
  if (next?.whole) return waiting.postMessage("take over");
  report(changed || "Not ready for offline use: some files are missing. Connect, and reload.");
}

async function goOffline() {
  const { downloaded } = window.foothold;
  const cache = await caches.open(cachePrefix + version);
  await Promise.all(
    [...downloaded].map(async ([url, blob]) => cache.put(url, new Response(await blob))),
  );
  downloaded.clear();

  const channel = new BroadcastChannel(cachePrefix);
  channel.onmessage = ({ data }) => {
    changed =
      `The site's host changed ${data}, so this version cannot be kept for offline use. ` +
      "If a reload does not help, ask whoever runs the site to serve its files exactly as built.";
    report(changed, document.documentElement.hasAttribute("data-offline"));
    toast(changed, 15_000);
  };
  const registration = await navigator.serviceWorker.register("sw.js");
  const firstVisit = !registration.active;
  const watch = (worker) =>
    worker?.addEventListener("statechange", () => {
      if (worker.state === "installed") review(registration);
      if (worker.state === "redundant" && !registration.active) {
        report(
          changed || "Not ready for offline use: the download broke off. Reload to try again.",
        );
      }
    });
  watch(registration.installing);
  registration.addEventListener("updatefound", () => watch(registration.installing));
  // An installed app can stay open for weeks. Having no signal to check with is no error.
  const check = () => {
    registration.update().catch(() => {});
    review(registration);
  };
  document.addEventListener("visibilitychange", () => document.hidden || check());
  addEventListener("online", check);
  navigator.serviceWorker.addEventListener("controllerchange", () => review(registration));
  if (!firstVisit) return check();

  await navigator.serviceWorker.ready;
  if ((await refill(registration.active)).whole) toast("Foothold is now ready for offline use.");
  await review(registration);
}

function ownFiles() {
  const meta = (name) => document.querySelector(`meta[name=${name}]`)?.content ?? "";
  const linked = [...document.querySelectorAll("script[src], link[href]")];
  const downloads = Object.entries(JSON.parse(meta("downloads") || "{}"));
  const paths = [
    ...linked.map((node) => node.src || node.href),
    ...downloads.map(([path, packed]) => (packed ? `${path}.xz` : path)),
    ...["modules", "pyodide-script", "unpacker", "qr-library", "archive-library"].flatMap((name) =>
      meta(name).split(" "),
    ),
  ];
  return [...new Set(paths.map((path) => new URL(path, scope).href))];
}

async function repair() {
  try {
    const reply = await fetch("manifest.webmanifest?reachable", { cache: "no-store" });
    if (!reply.ok && version) throw new Error(reply.statusText);
  } catch {
    return toast("Repair needs a connection, so nothing was changed.");
  }
  try {
    const registration = await navigator.serviceWorker.getRegistration();
    if (registration?.scope === scope) await registration.unregister();
    const ours = (await caches.keys()).filter((name) => name.startsWith(cachePrefix));
    await Promise.all(ours.map((name) => caches.delete(name)));
  } catch {} // Without HTTPS there is neither a service worker nor a cache.
  toast("Downloading Foothold afresh…", 600_000);
  // The browser's own cache may be what holds the bad copy.
  const afresh = async (url) => (await fetch(url, { cache: "reload" })).blob();
  await Promise.allSettled(ownFiles().map(afresh));
  location.reload();
}

document.addEventListener("click", ({ target }) => target.closest("[data-repair]") && repair());

function begin() {
  const unavailable = () => report("Offline use needs HTTPS, and site data to be allowed.");
  byId("version").textContent = version ?? "unbuilt";
  if (!version) return report("Only the built site works offline.");
  report(GETTING_READY);
  goOffline().catch(unavailable);
}

if (document.documentElement.hasAttribute("data-ready")) begin();
else addEventListener("foothold:ready", begin);
