// Runs inside the page being measured.
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const painted = () =>
  new Promise((resolve) =>
    requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(0);
    }),
  );
const skills = () => [...document.querySelectorAll(".skills a")];
const roll = () => document.getElementById("roll").click();

async function press(name, scope = document.querySelector("dialog[open]") ?? document) {
  [...scope.querySelectorAll("button")].find((b) => b.textContent.startsWith(name)).click();
  await pause(800);
}

const textOf = (id) => document.getElementById(id)?.textContent ?? "";

// Until some work is done and painted, and the longest that a tap would have had to wait meanwhile.
async function sliced(begin, done) {
  const start = performance.now();
  let [last, wait] = [start, 0];
  begin();
  do {
    await pause(0);
    wait = Math.max(wait, performance.now() - last);
    last = performance.now();
  } while (!done());
  await painted();
  return { whole: performance.now() - start, wait };
}

// Until the result and the roll bar are painted, and until the odds below the form are too.
async function timed(action, rest = 300) {
  const chart = document.getElementById("odds");
  const start = performance.now();
  let whole = 0;
  const watcher = new MutationObserver(async () => {
    await painted();
    whole = performance.now() - start;
  });
  watcher.observe(chart, { childList: true });
  action();
  const script = performance.now() - start;
  await painted();
  const answer = performance.now() - start;
  await pause(rest);
  watcher.disconnect();
  whole ||= answer;
  return { answer, whole, script };
}

window.probe = {
  // A change to this skill, then up to three edits with a roll after each.
  async skill(n) {
    const times = [await timed(() => skills()[n].click())];
    const form = document.querySelector("form[data-panel]:not([hidden])");
    const chip = form.querySelector(
      ":scope > * > .chips input:not(:checked), :scope > .chips input",
    );
    const [less, more] = form.querySelectorAll(":scope > .field [data-step]");
    for (const control of [chip, more, less].filter(Boolean)) {
      times.push(await timed(() => control.click()));
      times.push(await timed(roll));
    }
    return times;
  },

  async openAtOnce(link) {
    await new Promise((ready) => addEventListener("foothold:ready", ready));
    const open = () => {
      location.hash = link;
    };
    return (await timed(open, 0)).answer;
  },

  async rolls(count, rest) {
    const times = [];
    while (times.length < count) times.push((await timed(roll, rest)).answer);
    return times;
  },

  // Opens a scene for everyone, by default on a wall that no one will finish.
  async startScene(height = 500) {
    location.hash = `sr3/climb?height=${height}&surface=easy`;
    await pause(1500);
    await press("Whole party");
    await press("Start");
  },

  // Starts combat for six, who each do something that lasts over 100 turns.
  async startCombat() {
    location.hash = "party";
    await pause(1500);
    await press("Start combat");
    const links = ["climb", "run", "swim", "rappel", "escape", "fall?distance=9000"];
    for (const [n, link] of links.entries()) {
      const row = () => document.querySelectorAll("[data-character]")[n];
      await press("Does", row());
      await press("Run");
      location.hash = `sr3/${link}`;
      await pause(400);
      await press("Begin");
      row().querySelector("[aria-label='1 success']")?.click();
    }
  },

  async rowTaps(count, rest) {
    const times = [];
    while (times.length < count) {
      const button = document.querySelector("[data-up] [aria-label='2 successes']");
      times.push((await timed(() => button.click(), rest)).answer);
    }
    return times;
  },

  async tap(button) {
    return (await timed(() => button.click())).answer;
  },

  // One key, which ends these words.
  async words(text) {
    const box = document.getElementById("words-text");
    const type = (value) => {
      box.value = value;
      box.dispatchEvent(new Event("input", { bubbles: true }));
    };
    await timed(() => type(text.slice(0, -1)));
    return (await timed(() => type(text))).answer;
  },

  // Until the grid is whole.
  grid(link) {
    const name = new URLSearchParams(link.split("?")[1]).get("name");
    return sliced(
      () => location.assign(`#${link}`),
      () => textOf("routes-head").includes(name) && textOf("grid-whole"),
    );
  },

  // From a tap on the first cell of one of the grid's lines, until its advice is there.
  advice(line) {
    return sliced(
      () => document.querySelector(`#grid-${line} button.cell`).click(),
      () => /What would help(?!Working)/.test(textOf("dialog-body")),
    );
  },

  // Watches the work that the next tap or file starts. It presses the dialog's button, and goes on
  // until the page says `words`, if any are given. `work` then gives its time and longest stall.
  longWork(button, words = "") {
    const find = () =>
      [...document.querySelectorAll("dialog[open] button")].find((b) => b.textContent === button);
    const watch = async () => {
      const start = await new Promise((resolve) => {
        for (const kind of ["change", "click"]) {
          addEventListener(kind, () => resolve(performance.now()), { once: true, capture: true });
        }
      });
      let [last, wait] = [start, 0];
      const until = async (done) => {
        do {
          await pause(0);
          wait = Math.max(wait, performance.now() - last);
          last = performance.now();
        } while (!done());
      };
      await until(find);
      find().click();
      await until(() => document.getElementById("toast").textContent.includes(words));
      return { whole: performance.now() - start, wait };
    };
    window.probe.work = watch();
  },

  async openLog() {
    const { answer } = await timed(() => document.querySelector("a[href='#log']").click(), 2000);
    await timed(() => skills()[0].click());
    return answer;
  },

  async openAndRoll(link) {
    const start = performance.now();
    const opened = new Promise((resolve) =>
      addEventListener("hashchange", resolve, { once: true }),
    );
    location.hash = link;
    await opened;
    await timed(roll, 0);
    const taken = performance.now() - start;
    await pause(1500);
    return taken;
  },

  async play(changes) {
    for (let n = 0; n < changes; n++) {
      skills()[n % skills().length].click();
      for (let again = 0; again < 4; again++) roll();
      await pause(n % 10 ? 0 : 200);
    }
    skills()[0].click();
    await pause(400);
  },

  async runtime() {
    const core = new URL(document.querySelector("meta[name=pyscript]").content, location.href);
    const { interpreter } = await (await import(core)).whenDefined("py");
    interpreter._module.enable_pyproxy_allocation_tracing();
    const count = "import gc; gc.collect(); len(gc.get_objects()) + gc.get_freeze_count()";
    return {
      objects: interpreter.runPython(count),
      wasm: interpreter._module.HEAP8.length,
      proxies: interpreter._module._hiwire_num_refs() + interpreter._module.pyproxy_alloc_map.size,
    };
  },
};

// A promise, since polling the page would slow the start that is being timed.
window.probe.readyAt = new Promise((resolve) =>
  new MutationObserver(() => resolve(performance.now())).observe(document, {
    subtree: true,
    attributeFilter: ["data-ready"],
  }),
);
