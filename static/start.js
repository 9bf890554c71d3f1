// What must work before Python does: showing the right form, stepping numbers, and noting edits
// and an early Roll for Python to replay. Not a module, so that it also runs from a file on disk.
(() => {
  const root = document.documentElement;
  const byId = (id) => document.getElementById(id);
  const found = {}; // Views, forms and links never come or go, and searching for them is slow.
  const all = (selector) => {
    found[selector] ??= [...document.querySelectorAll(selector)];
    return found[selector];
  };
  const isReady = () => root.hasAttribute("data-ready");
  const STUCK_AFTER_MS = 30_000;
  let skill = "";
  let rollWaiting = false;
  let watchdog;

  // A form's controls wait in a template until it is first wanted.
  function formFor(route) {
    const form = all("[data-panel]").find((form) => form.dataset.panel === route);
    const waiting = form?.firstElementChild.content;
    if (waiting) form.replaceChildren(waiting);
    return form;
  }

  function show(route, game) {
    const panel = formFor(route);
    const view = panel ? "play" : route;
    const hide = (node, hidden) => node.toggleAttribute("hidden", hidden);
    if (root.dataset.game !== game) root.dataset.game = game;
    root.toggleAttribute("data-players", route === "players");
    if (byId("game").value !== game) byId("game").value = game;
    for (const node of all("[data-view]")) hide(node, node.dataset.view !== view);
    for (const node of all("[data-panel]")) hide(node, node !== panel);
    for (const node of all("[data-for]"))
      hide(node, node.dataset.for !== game || route === "scene");
    const tab = panel ? "#" : route === "card" ? "#party" : `#${route}`;
    for (const link of all("nav a")) {
      const current = [`#${route}`, tab].includes(link.getAttribute("href"));
      if (current) link.setAttribute("aria-current", "page");
      else link.removeAttribute("aria-current");
    }
  }

  function fill(form, texts) {
    for (const control of form.elements) {
      if (!Object.hasOwn(texts, control.name) || control.hasAttribute("data-edited")) continue;
      const text = String(texts[control.name]);
      if (["radio", "checkbox"].includes(control.type)) {
        control.checked = text
          .toLowerCase()
          .split(/\s*,\s*|^\s+|\s+$/)
          .includes(control.value);
      } else if (control.value !== text) {
        control.value = text;
      }
    }
  }

  // Text that has not been read as a number is left alone.
  function step(box, direction) {
    const { min, max = Infinity, optional } = box.dataset;
    const text = box.value.normalize("NFKC").replace("−", "-");
    const typed = text.match(/^\s*([-+]?\d*[.,]?\d*)(\s*([a-z]*)\.?\s*)$/i);
    const unread = isReady() ? box.hasAttribute("aria-invalid") : /\d[.,]\d{3}/.test(box.value);
    const [, number, rest, word] = typed ?? [];
    if (!typed || (unread && box.value.trim()) || (word && !number)) return;
    const units = [...(box.form.elements[`${box.name}.unit`]?.options ?? [])];
    const unit = units.find((u) => (word ? u.value === word.toLowerCase() : u.selected));
    const by = Number(unit?.dataset.by ?? 1);
    const base = direction > 0 && Number(box.form.elements[box.dataset.from]?.value);
    const now = Number(number.replace(",", ".")) || base || 0;
    const next = number ? now + direction * by : Math.max(min, by);
    if (Number.isNaN(next)) return;
    const cleared = optional !== undefined && direction < 0 && (!number || next < min);
    box.value = cleared ? "" : `${+Math.min(Math.max(next, min), max).toFixed(6)}${rest}`;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // A key that a phone's number pad lacks. It types at the caret, as any other does.
  function press(key) {
    const box = key.parentNode.querySelector("input");
    box.setRangeText(key.dataset.types, box.selectionStart, box.selectionEnd, "end");
    box.focus();
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // What Python last saved for the forms to show: see page/shell/snapshot.py.
  function snapshot() {
    try {
      const key = "foothold.forms";
      return JSON.parse(sessionStorage.getItem(key) ?? localStorage.getItem(key)) ?? {};
    } catch {
      return {}; // Blocked or damaged, which only leaves the forms blank.
    }
  }

  // An address gives a number in the rule's own unit, which is the first that its picker lists.
  function fillFromAddress(form, query) {
    const texts = Object.fromEntries(new URLSearchParams(query));
    for (const name of Object.keys(texts)) {
      const unit = form.elements[`${name}.unit`]?.options[0].value;
      if (unit) texts[`${name}.unit`] = unit;
    }
    fill(form, texts);
  }

  function openEarly(address) {
    const saved = snapshot();
    const [, name, query] = address.match(/^#?\/?([^?]*?)\/?[^\w?]*(?:\?(.*))?$/s);
    const route = name.toLowerCase().replace(/^route$/, "routes");
    const linked = route.includes("/") && formFor(route);
    const first = all("[data-panel]")[0].dataset.panel;
    const form = linked || formFor(skill || saved.skill) || formFor(first);
    skill = form.dataset.panel;
    const own = saved.forms?.[skill] ?? {};
    const wanted = linked ? (query ?? "") : (form.dataset.query ?? own.query ?? "");
    if (wanted !== (form.dataset.query ?? wanted)) {
      for (const control of form.elements) control.removeAttribute("data-edited");
      form.reset();
    }
    form.dataset.query = wanted;
    if (wanted === own.query) {
      fill(form, own.remembered);
    } else {
      fill(form, own.blank ?? {});
      fillFromAddress(form, wanted);
    }
    form.querySelector(".stats").toggleAttribute("data-sample", own.sample ?? true);
    byId("who").textContent = own.who ?? "Character";
    byId("roll").textContent = form.dataset.verb;
    byId("roll").disabled = route === "scene" || !byId("failed").hidden;
    rollWaiting = false;
    const isView = all("[data-view]").some((node) => node.dataset.view === route);
    show(isView || route === "scene" ? route : skill, skill.split("/")[0]);
  }

  function goEarly(key) {
    const query = formFor(key).dataset.query ?? snapshot().forms?.[key]?.query;
    history.pushState(null, "", query ? `#${key}?${query}` : `#${key}`);
    openEarly(location.hash);
  }

  function fail(how = "Foothold could not start.") {
    if (isReady()) return;
    byId("failed-how").textContent = how;
    byId("failed").hidden = false;
    byId("roll")?.setAttribute("disabled", "");
    byId("starting").hidden = true;
  }

  function stillGoing() {
    clearTimeout(watchdog);
    watchdog = setTimeout(fail, STUCK_AFTER_MS, "Foothold is taking too long to start.");
  }

  document.addEventListener("click", (event) => {
    const stepper = event.target.closest("[data-step]");
    const key = event.target.closest("[data-types]");
    const link = event.target.closest("nav a[data-act]");
    if (stepper) step(stepper.parentNode.querySelector("input"), Number(stepper.dataset.step));
    if (key) press(key);
    if (event.target.closest("[data-reload]")) location.reload();
    if (link && !isReady()) {
      event.preventDefault();
      goEarly(link.hash.slice(1) || skill);
    }
  });
  document.addEventListener("keydown", (event) => {
    const direction = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (direction && event.target.matches(".stepper input")) {
      event.preventDefault();
      step(event.target, direction);
    }
    if (event.key !== "Enter" || event.isComposing || byId("dialog")?.open) return;
    if (event.target.id === "words-text") return event.preventDefault(); // Python has that one.
    if (event.ctrlKey || event.metaKey) {
      if (byId("roll").offsetParent && !event.target.matches("a")) byId("roll").click();
      else return;
      event.preventDefault();
    } else if (event.target.matches("form input")) {
      event.preventDefault(); // It finishes the edit, and must not roll.
      const stats = event.target.closest(".stats");
      const next = event.target.closest("[data-sample] .first > .field")?.nextElementSibling;
      if (next) {
        next.querySelector("input").focus();
      } else if (
        stats &&
        !stats.hasAttribute("data-sample") &&
        !stats.querySelector("[aria-invalid]")
      ) {
        stats.open = false;
        stats.firstElementChild.focus();
      } else if (event.target.type === "text") event.target.blur();
    }
  });

  // A sample's main stats stand open, and typing replaces each.
  new MutationObserver((changes) => {
    for (const { target: stats } of changes) {
      stats.open = stats.hasAttribute("data-sample");
      stats.querySelector(".rest").open = !stats.open;
    }
  }).observe(root, { subtree: true, attributeFilter: ["data-sample"] });
  document.addEventListener("focusin", ({ target }) => {
    if (target.matches("[data-sample] .first input")) target.select();
  });

  window.addEventListener("resize", () => {
    document.querySelector("dialog input:focus")?.scrollIntoView({ block: "nearest" });
  });
  window.addEventListener("beforeprint", () => {
    for (const fold of document.querySelectorAll(".topic details")) fold.open = true;
  });

  const early = new AbortController();
  const untilReady = (target, kind, listener) =>
    target.addEventListener(kind, listener, { signal: early.signal });
  untilReady(document, "input", ({ target }) => {
    if (target.id === "game") {
      goEarly(document.querySelector(`[data-panel^="${target.value}/"]`).dataset.panel);
    } else if (target.form) {
      const field = target.name.replace(".unit", "");
      for (const control of target.form.elements) {
        if (control.name?.replace(".unit", "") === field) control.setAttribute("data-edited", "");
      }
    }
  });
  untilReady(document, "click", ({ target }) => {
    if (target.id !== "roll") return;
    rollWaiting = true;
    target.textContent = `${formFor(skill).dataset.verb} when ready…`;
  });
  untilReady(window, "hashchange", () => byId("roll") && openEarly(location.hash));

  window.foothold = {
    show,
    fill: (form, json) => fill(form, JSON.parse(json)),
    skill: () => skill,
    rollWaiting: () => rollWaiting,
    fail,
    stillGoing,
    ready() {
      early.abort();
      clearTimeout(watchdog);
      byId("roll").disabled = false;
      byId("starting").hidden = true;
      byId("failed").hidden = true;
      dispatchEvent(new Event("foothold:ready"));
    },
  };

  if (location.protocol === "file:") {
    byId("from-disk").hidden = false;
    byId("starting").hidden = true;
    return;
  }
  if (root.hasAttribute("data-too-old")) return;
  stillGoing();
  if (byId("roll")) openEarly(location.hash);
  dispatchEvent(new Event("foothold:parsed"));
})();
