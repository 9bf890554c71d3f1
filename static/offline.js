// Offline use, updates and repair. None of it may depend on Python, which may be what is broken.
const byId = (id) => document.getElementById(id);
const version = document.querySelector("meta[name=version]")?.content;
const scope = new URL(".", document.baseURI).href;
const cachePrefix = `foothold ${scope} `; // As in sw.js. Other sites may share this origin.

function toast(text) {
  const note = Object.assign(document.createElement("div"), {
    className: "toast",
    textContent: text,
  });
  byId("app-toast").replaceChildren(note);
  setTimeout(() => note.remove(), 5000);
}

function report(state) {
  byId("offline-state").textContent = state;
}

function offerUpdate(worker) {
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

async function goOffline() {
  const { downloaded } = window.foothold;
  const cache = await caches.open(cachePrefix + version);
  await Promise.all([...downloaded].map(([url, response]) => cache.put(url, response)));
  downloaded.clear();

  const registration = await navigator.serviceWorker.register("sw.js");
  const firstVisit = !registration.active;
  const watch = (worker) =>
    worker?.addEventListener("statechange", () => {
      if (worker.state === "installed" && registration.active) offerUpdate(worker);
      if (worker.state === "redundant" && !registration.active) {
        report("Not ready for offline use: the download broke off. Reload to try again.");
      }
    });
  watch(registration.installing);
  registration.addEventListener("updatefound", () => watch(registration.installing));
  if (registration.waiting && !firstVisit) offerUpdate(registration.waiting);
  // An installed app can stay open for weeks. Having no signal to check with is no error.
  const check = () => document.hidden || registration.update().catch(() => {});
  document.addEventListener("visibilitychange", check);
  if (!firstVisit) check();

  await navigator.serviceWorker.ready;
  report("Ready for offline use.");
  document.documentElement.setAttribute("data-offline", "");
  if (firstVisit) toast("Foothold is now ready for offline use.");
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
  } finally {
    location.reload();
  }
}

document.addEventListener("click", ({ target }) => target.closest("[data-repair]") && repair());

function begin() {
  const unavailable = () => report("Offline use needs HTTPS, and site data to be allowed.");
  byId("version").textContent = version ?? "unbuilt";
  if (!version) return report("Only the built site works offline.");
  report("Getting ready for offline use…");
  goOffline().catch(unavailable);
}

addEventListener("foothold:ready", begin);
