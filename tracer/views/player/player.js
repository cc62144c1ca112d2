
// Paints frames and handles input. It holds no algorithm and no wording: both come from Python.
// `host` has get(setting), set(setting, value) and ask(query), which promises { html, step }.
// It calls `paint` whenever a setting changes, and `load` with frames.

const SECONDS_PER_STEP = 2.4;
const KEYS = {
  ArrowRight: "next", ArrowLeft: "previous", PageDown: "next", PageUp: "previous",
  "Shift ArrowRight": "next_phase", "Shift ArrowLeft": "previous_phase",
  ArrowDown: "next_level", ArrowUp: "previous_level", Home: "start", End: "end",
  " ": "play", "+": "faster", "=": "faster", "-": "slower",
  "/": "search", "?": "help", f: "full", F: "full", Escape: "close",
};

export function mount(parent, host) {
  const root = parent.appendChild(document.createElement("div"));
  root.className = "at-player at-colours tex2jax_ignore mathjax_ignore";
  root.tabIndex = 0;
  root.setAttribute("role", "group");
  root.dataset.lmSuppressShortcuts = "true"; // or JupyterLab would take the keys
  const $ = (selector) => root.querySelector(selector);
  const $$ = (selector) => root.querySelectorAll(selector);

  const frames = new Map(); // step: its frame
  const chosen = new Map(); // step: the choice made there, or -1 if the question was passed over
  let outline, edition, script, lens, timer, painted = {}, speed = "1", score = [0, 0];
  const step = () => host.get("step");
  const asking = () => !chosen.has(step()) && frames.get(step())?.question;

  function load(batch) {
    if (batch.script !== script) {
      chosen.clear();
      score = [0, 0];
    }
    if (batch.edition !== edition || frames.size > 2000) frames.clear();
    if (batch.edition !== edition) build(batch);
    const unpack = ({ question, ...fields }) => ({
      ...Object.fromEntries(Object.entries(fields).map(([name, at]) => [name, batch.parts[at]])),
      question: question && { ...question, veiled: unpack(question.veiled) },
    });
    for (const [at, frame] of Object.entries(batch.frames)) frames.set(Number(at), unpack(frame));
    paint();
  }

  function build(batch) {
    const focused = root.contains(document.activeElement);
    ({ outline, edition, script } = batch);
    painted = {};
    root.innerHTML = `<div class="at-screen">${outline.html}</div>`;
    root.lang = outline.lang;
    root.setAttribute("aria-label", outline.title);
    lens = zoomable($(".at-canvas"));
    if (focused) root.focus({ preventScroll: true });
  }

  // Painting

  function paint() {
    if (!outline) return;
    const at = step(), question = asking(), own = frames.get(at);
    $(".at-slider").value = at;
    paintTimeline(at);
    if (own) paintFrame(question ? question.veiled : own, own.question, chosen.get(at));
    paintSettings();
  }

  function paintTimeline(at) {
    const ends = [...outline.phases.slice(1), outline.length];
    $$(".at-timeline button").forEach((button, i) => {
      const start = outline.phases[i], current = start <= at && at < ends[i];
      button.style.setProperty("--at-done", Math.min(Math.max((at + 1 - start) / (ends[i] - start), 0), 1));
      button.classList.toggle("at-ahead", outline.predict && at < start);
      if (current && !button.ariaCurrent) reveal(button, button.parentElement);
      button.ariaCurrent = current ? "step" : null;
    });
  }

  function paintFrame(frame, question, choice) {
    const reply = question?.replies[choice];
    const verdict = reply ? `<span class="at-reply at-${choice === question.right ? "right" : "wrong"}">${reply}</span> ` : "";
    const choices = question && choice === undefined ? question.choices : [];
    fill("choices", choices.map((html, i) => `<button data-choice="${i}">${html}</button>`).join(""));
    if (fill("sentence", verdict + frame.sentence)) shrinkToFit($(".at-said"));
    for (const part of ["code", "under", "legend"]) fill(part, frame[part]);
    for (const part of ["baskets", "tables"]) if (fill(part, frame[part])) revealMarks(`.at-${part}`);
    if (fill("canvas", frame.svg)) lens.adopt();
    $$(".at-canvas .at-node").forEach((node, i) => {
      const [classes, count, share, query] = frame.nodes[i];
      node.setAttribute("class", `at-node ${classes}`);
      node.dataset.query = query;
      node.querySelector(".at-count").textContent = count;
      node.querySelector(".at-share").textContent = share;
    });
    $$(".at-canvas .at-edge").forEach((edge, i) => edge.setAttribute("class", `at-edge ${frame.edges[i]}`));
    reveal($(".at-canvas .at-mark-focus"), $(".at-canvas")); // it scrolls only on a phone
    $(".at-number").value = root.dataset.step = frame.number;
    $(".at-score").textContent = score[1] ? `✓ ${score[0]} / ${score[1]}` : "";
  }

  function fill(part, html) {
    if (painted[part] === html) return false;
    const panel = $(`.at-${part}`);
    if (panel.contains(document.activeElement)) root.focus({ preventScroll: true });
    panel.innerHTML = painted[part] = html;
    return true;
  }

  function paintSettings() {
    root.dataset.numbers = host.get("numbers");
    root.classList.toggle("at-playing", Boolean(timer));
    for (const select of $$("select")) select.value = host.get(select.dataset.setting) ?? speed;
    for (const symbol of $$(".at-symbol")) symbol.textContent = host.get("notation");
  }

  function shrinkToFit(box) {
    for (let size = 1; size > 0.69; size -= 0.1) {
      box.style.setProperty("--at-shrink", size);
      if (box.scrollHeight <= box.clientHeight) break;
    }
  }

  function revealMarks(panels) {
    for (const rows of $$(`${panels} .at-rows`)) {
      reveal(rows.querySelector(".at-mark-focus, .at-mark-missing") ?? rows.querySelector(".at-marked, mark"), rows);
    }
  }

  // Scrolls only `within`: scrollIntoView would move the notebook too.
  function reveal(element, within) {
    if (!element) return;
    const inner = element.getBoundingClientRect(), outer = within.getBoundingClientRect();
    within.scrollTop += Math.min(Math.max(inner.bottom - outer.bottom + 3, 0), inner.top - outer.top);
    within.scrollLeft += inner.left + inner.width / 2 - outer.left - outer.width / 2;
  }

  // Input

  function go(to) {
    const within = Math.min(Math.max(Math.round(to), 0), outline.length - 1);
    if (Number.isFinite(to) && within !== step()) host.set("step", within);
    else paint();
  }

  function choose(choice) {
    const question = asking();
    if (!question || choice >= question.choices.length) return;
    chosen.set(step(), choice);
    if (choice >= 0) score = [score[0] + (choice === question.right), score[1] + 1];
    paint();
  }

  function play(on) {
    clearInterval(timer);
    const tick = () => (!root.isConnected || step() === outline.length - 1 ? play(false) : asking() || go(step() + 1));
    timer = on && setInterval(tick, (1000 * SECONDS_PER_STEP) / speed);
    paint();
  }

  function changeSpeed(by) {
    const select = $('[data-setting="speed"]');
    speed = select.options[select.selectedIndex + by]?.value ?? speed;
    play(timer);
  }

  function open({ html, step: decided }) {
    const body = $(".at-answer-body"), jump = $(".at-go");
    if (body.contains(document.activeElement)) root.focus({ preventScroll: true });
    body.innerHTML = html;
    body.scrollTop = 0;
    jump.hidden = !Number.isInteger(decided);
    jump.dataset.step = decided;
    $(".at-answer").hidden = false;
    paintSettings();
  }

  const ask = async (query) => open(asking() ? { html: outline.withheld } : await host.ask(query));
  const after = (starts) => go(starts.find((start) => start > step()) ?? outline.length - 1);
  const before = (starts) => go(starts.findLast((start) => start < step()) ?? 0);

  const actions = {
    next: () => (asking() ? choose(-1) : go(step() + 1)),
    previous: () => go(step() - 1),
    next_phase: () => after(outline.phases),
    previous_phase: () => before(outline.phases),
    next_level: () => after(outline.levels),
    previous_level: () => before(outline.levels),
    start: () => go(0),
    end: () => go(outline.length - 1),
    play() {
      if (!timer && !asking()) go((step() + 1) % outline.length);
      play(!timer);
    },
    faster: () => changeSpeed(1),
    slower: () => changeSpeed(-1),
    search: () => $(".at-search").select(),
    help: () => open({ html: outline.help }),
    close() {
      $(".at-answer").hidden = true;
      root.focus({ preventScroll: true });
    },
    full: () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen()),
    zoom_in: () => lens.zoom(1.5),
    zoom_out: () => lens.zoom(1 / 1.5),
    zoom_fit: () => lens.zoom(0),
  };

  function key(event) {
    if (!outline || event.ctrlKey || event.metaKey || event.altKey) return;
    event.stopPropagation();
    const typing = event.target.matches(".at-search, .at-number, select") && event.key !== "Escape";
    if (event.key === "Enter" && event.target.matches(".at-search") && event.target.value.trim()) {
      if (!event.isComposing) ask(`?${event.target.value}`);
    }
    if (typing || (event.key === " " && event.target.matches("button"))) return;
    const action = actions[(event.shiftKey && KEYS[`Shift ${event.key}`]) || KEYS[event.key]];
    const choice = /^\d$/.test(event.key) && asking()?.keys.indexOf(event.key);
    if (action) action();
    else if (Number.isInteger(choice) && choice >= 0) choose(choice);
    else return;
    event.preventDefault();
  }

  root.addEventListener("keydown", key);
  // JupyterLab focuses the cell on a click, and a clicked button would take the space bar.
  root.addEventListener("click", (event) => {
    if (event.detail && !event.target.closest("input, select")) root.focus({ preventScroll: true });
    const { action, query, step: to, choice } = event.target.closest("button, .at-node")?.dataset ?? {};
    if (action) actions[action]();
    if (query) ask(query);
    if (choice) choose(Number(choice));
    if (to) {
      if (event.target.closest(".at-answer")) actions.close();
      go(Number(to));
    }
  });
  root.addEventListener("input", ({ target }) => target.matches(".at-slider") && go(target.valueAsNumber));
  root.addEventListener("change", ({ target }) => {
    const { setting } = target.dataset;
    if (target.matches(".at-number")) go(outline.numbers?.findLastIndex((n) => n <= target.valueAsNumber) ?? target.valueAsNumber);
    if (setting === "speed") speed = target.value;
    else if (setting) host.set(setting, target.value);
    if (setting || target.matches(".at-number")) {
      root.focus({ preventScroll: true });
      play(timer);
    }
  });
  // A notebook paints the first frame before the player is on the page, when nothing has a size.
  const resized = new ResizeObserver(() => {
    if (!outline) return;
    shrinkToFit($(".at-said"));
    revealMarks(".at-screen");
    reveal($(".at-timeline [aria-current]"), $(".at-timeline"));
  });
  resized.observe(root);

  return { load, paint, key, stop: () => (play(false), resized.disconnect()) };
}
