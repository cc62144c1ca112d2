
// Paints frames and handles input. It holds no algorithm and no wording: both come from Python.
// `host` has get(setting), set(setting, value) and ask(query), which promises an Answer. It may have
// the `progress` of an earlier visit, and the language that its reader `prefers`.
// It calls `paint` whenever a setting changes, and `load` with frames.

const SECONDS_PER_STEP = 2.4, SECONDS_FOR_A_DIGIT = 1;

export function mount(parent, host) {
  const root = parent.appendChild(document.createElement("div"));
  root.className = "at-player at-colours tex2jax_ignore mathjax_ignore";
  root.tabIndex = 0;
  root.setAttribute("role", "group");
  const $ = (selector) => root.querySelector(selector);
  const $$ = (selector) => root.querySelectorAll(selector);

  const frames = new Map(); // step: its frame
  let outline, edition, script, lens, timer, predictions, painted = {}, speed = "1";
  let shown; // the step that is on show, or on its way
  let wanted; // the step that a jump was heading for when a question stopped it
  let asked = 0; // counts requests, so that an answer that comes late is dropped
  let digits = "", digitTimer; // a count that is being typed
  const step = () => host.get("step");
  const asking = () => step() === predictions.open();
  const question = () => (asking() ? frames.get(step())?.question : undefined);

  function load(batch) {
    if (batch.script !== script) {
      predictions = predicting(batch.outline.questions, host.progress);
      predictions.arrive((shown = step()));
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
    const at = step(), own = frames.get(at);
    if (at !== shown) { // it was set from outside
      predictions.arrive((shown = at));
      shut();
    }
    $(".at-slider").value = at;
    paintTimeline(at);
    if (own) paintFrame(question()?.veiled ?? own, question(), own.question);
    paintSettings();
  }

  function paintTimeline(at) {
    const ends = [...outline.phases.slice(1), outline.length], was = $(".at-timeline [aria-current]");
    $$(".at-timeline button").forEach((button, i) => {
      const start = outline.phases[i], current = start <= at && at < ends[i];
      button.style.setProperty("--at-done", Math.min(Math.max((at + 1 - start) / (ends[i] - start), 0), 1));
      button.classList.toggle("at-ahead", start > at && !predictions.seen(start));
      button.ariaCurrent = current ? "step" : null;
    });
    if (was !== $(".at-timeline [aria-current]")) revealStage();
  }

  function paintFrame(frame, open, closed) {
    const { choice, right } = predictions.answerAt(step()) ?? {}, reply = closed?.replies[choice];
    const verdict = reply ? `<span class="at-reply at-${right ? "right" : "wrong"}">${reply}</span> ` : "";
    const choices = open?.choices ?? [], score = predictions.score();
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
    const typing = $(".at-number") === document.activeElement && root.dataset.step === `${frame.number}`;
    root.dataset.step = frame.number;
    if (!typing) resetNumber();
    $(".at-score").textContent = score[1] ? `✓ ${score[0]} / ${score[1]}` : "";
  }

  const resetNumber = () => ($(".at-number").value = root.dataset.step);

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
    for (const offer of $$(".at-offer")) offer.hidden = offer.lang !== host.prefers;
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

  const revealStage = () => reveal($(".at-timeline [aria-current]"), $(".at-timeline"));

  // Scrolls only `within`: scrollIntoView would move the notebook too.
  function reveal(element, within) {
    if (!element) return;
    const inner = element.getBoundingClientRect(), outer = within.getBoundingClientRect();
    within.scrollTop += Math.min(Math.max(inner.bottom - outer.bottom + 3, 0), inner.top - outer.top);
    within.scrollLeft += inner.left + inner.width / 2 - outer.left - outer.width / 2;
  }

  // Input

  // Goes as far as the first question that has no answer yet.
  function go(to) {
    if (!Number.isFinite(to)) return paint();
    wanted = Math.min(Math.max(Math.round(to), 0), outline.length - 1);
    shown = Math.min(wanted, predictions.open());
    predictions.visit(shown);
    if (shown === step()) paint();
    else {
      shut();
      host.set("step", shown);
    }
    if (shown < wanted) open({ html: outline.unanswered });
  }

  function choose(choice) {
    if (!question()) return;
    predictions.answer(step(), choice, choice === question().right);
    shut();
    paint();
  }

  // A 1 that could begin 12 waits a moment for its second digit.
  function type(digit) {
    const asked = question(), typed = (digits += digit);
    const finish = () => {
      digits = "";
      if (asked && asked === question() && asked.keys.includes(typed)) choose(asked.keys.indexOf(typed));
    };
    clearTimeout(digitTimer);
    if (asked?.keys.some((key) => key !== typed && key.startsWith(typed))) digitTimer = setTimeout(finish, 1000 * SECONDS_FOR_A_DIGIT);
    else finish();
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

  function shut() {
    asked++;
    if ($(".at-answer").contains(document.activeElement)) root.focus({ preventScroll: true });
    $(".at-answer").hidden = true;
    $(".at-answer-body").replaceChildren();
  }

  async function ask(query) {
    play(false); // or the next step would close the answer unread
    const request = ++asked, answer = await host.ask(query);
    if (request === asked) open(answer.opens_after < predictions.open() ? answer : { html: outline.withheld });
  }

  const goToNumber = (number) => go(number >= 0 && outline.numbers ? outline.numbers.findLastIndex((each) => each <= number) : number);
  const bringIntoView = () => root.scrollIntoView({ block: "nearest" });
  const after = (starts) => go(starts.find((start) => start > step()) ?? outline.length - 1);
  const before = (starts) => go(starts.findLast((start) => start < step()) ?? 0);

  const actions = {
    // A held key or a double click stops at a question, and does not pass it over too.
    next: (event) => (asking() ? event.repeat || event.detail > 1 || choose(null) : go(step() + 1)),
    previous: () => go(step() - 1),
    next_phase: () => after(outline.phases),
    previous_phase: () => before(outline.phases),
    next_level: () => after(outline.levels),
    previous_level: () => before(outline.levels),
    start: () => go(0),
    end: () => go(outline.length - 1),
    skip() {
      predictions.arrive(wanted);
      go(wanted);
    },
    play() {
      if (!timer && !asking()) go((step() + 1) % outline.length);
      play(!timer);
    },
    faster: () => changeSpeed(1),
    slower: () => changeSpeed(-1),
    search: () => $(".at-search").select(),
    help: () => open({ html: outline.help }),
    close() {
      shut();
      resetNumber();
      root.focus({ preventScroll: true });
    },
    full: () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen()),
    zoom_in: () => lens.zoom(1.5),
    zoom_out: () => lens.zoom(1 / 1.5),
    zoom_fit: () => lens.zoom(0),
  };

  // A key that is used here goes no further. Any other is left to Jupyter, or to the browser.
  function key(event) {
    if (!outline) return;
    const { target } = event, name = keyName(event), action = KEYS[name];
    if (belongsToControl(event)) {
      event.stopPropagation();
      if (name === "Enter" && target.matches(".at-search") && target.value.trim()) ask(`?${target.value}`);
      if (name === "Enter" && target.matches(".at-number")) root.focus({ preventScroll: true });
      return;
    }
    if (/^\d$/.test(name)) { // even with no question: to Jupyter, 0 0 means "restart the kernel"
      if (!event.repeat) type(name);
    } else if (action === "close" && $(".at-answer").hidden && !target.matches("input, select")) return;
    else if (action) actions[action](event);
    else return;
    event.stopPropagation();
    event.preventDefault();
    bringIntoView();
  }

  root.addEventListener("keydown", key);
  root.addEventListener("click", (event) => {
    const within = (selector) => event.target.closest(selector);
    const { action, query, step: to, choice, lang } = within("button, .at-node")?.dataset ?? {};
    // JupyterLab focuses the cell on a click, and a clicked button would take the space bar.
    if (event.detail && !within("input, select")) root.focus({ preventScroll: true });
    // The second half of a double click lands on whatever the first has put there.
    if (event.detail > 1 && (query || within(".at-answer"))) return;
    // A control that is pressed again and again must stay under the pointer.
    if (action === "play" || !within(".at-toolbar, .at-timeline, .at-choices, .at-zoom")) bringIntoView();
    if (action) actions[action](event);
    if (query) ask(query);
    if (choice) choose(Number(choice));
    if (lang) host.set("lang", lang);
    if (to) {
      actions.close();
      go(Number(to));
    }
  });
  root.addEventListener("input", ({ target }) => {
    if (target.matches(".at-slider")) go(target.valueAsNumber);
    if (target.matches(".at-number")) play(false); // or the next step would overwrite what is typed
  });
  root.addEventListener("change", ({ target }) => {
    const { setting } = target.dataset, number = target.valueAsNumber;
    if (target.matches(".at-number")) { // the focus may be on its way to the search box, so it is let be
      resetNumber();
      goToNumber(number);
    }
    if (!setting) return;
    if (setting === "speed") speed = target.value;
    else host.set(setting, target.value);
    root.focus({ preventScroll: true });
    play(timer);
  });
  // A notebook paints the first frame before the player is on the page, when nothing has a size.
  const resized = new ResizeObserver(() => {
    if (!outline) return;
    shrinkToFit($(".at-said"));
    revealMarks(".at-screen");
    revealStage();
  });
  resized.observe(root);

  return { load, paint, key, goToNumber, stop: () => (play(false), resized.disconnect()) };
}
