
// The offline page: every frame and answer is inlined, as gzipped JSON.
// The address holds the step and any setting that was changed, so a reload or a link keeps them.

const early = []; // keys pressed while the data is still being unpacked
let player = { key: (event) => early.push(event) };
document.addEventListener("keydown", (event) => {
  if (!event.target.closest(".at-player")) player.key(event);
});

const encoded = document.getElementById("data").textContent;
const bytes = Uint8Array.from(atob(encoded), (c) => c.charCodeAt(0));
const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
const { editions, settings, index } = await new Response(stream).json();
const run = encoded.slice(-16); // gzip ends with a checksum, which tells this run from another
const changed = new Set();
let search, keeping;

function answerTo(asked) {
  const { answers, misses } = editions[settings.lang];
  if (!asked.startsWith("?")) return answers[asked] ?? misses.absent;
  const { query, miss, names } = (search ??= searching(index))(asked.slice(1));
  if (query) return answers[query];
  const asHtml = (text) => Object.assign(document.createElement("span"), { textContent: text }).outerHTML;
  return { ...misses[miss], html: misses[miss].html.replaceAll("\0", () => asHtml(names.shift())) };
}

const host = {
  get: (name) => settings[name],
  set(name, value) {
    settings[name] = value;
    changed.add(name);
    if (name === "lang") {
      host.prefers = undefined; // the reader has chosen
      load();
    } else player.paint();
    clearTimeout(keeping);
    keeping = setTimeout(keep, 250); // browsers refuse to rewrite an address at a held key's rate
  },
  ask: async (query) => answerTo(query),
  progress: { reached: -1, answers: {} },
  prefers: navigator.languages.map((tag) => tag.split("-")[0]).find((lang) => lang in editions),
};

function load() {
  const edition = editions[settings.lang];
  document.documentElement.lang = settings.lang;
  document.title = edition.outline.title;
  player.load({ ...edition, edition: settings.lang, script: 0 });
}

function keep() {
  const now = { ...settings, step: editions[settings.lang].outline.numbers[settings.step] };
  const address = new URL(location.href);
  address.hash = new URLSearchParams([...changed].map((name) => [name, now[name]]));
  if (changed.size) history.replaceState({ run, progress: host.progress }, "", address);
}

function followAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  for (const name of ["lang", "numbers", "notation"]) {
    const options = [...document.querySelector(`[data-setting="${name}"]`).options];
    if (options.some(({ value }) => value === given.get(name))) host.set(name, given.get(name));
  }
  const step = Number.parseInt(given.get("step"));
  player.goToNumber(step === -1 ? Infinity : step);
}

player = mount(document.querySelector("main"), host);
load();
if (history.state?.run === run) Object.assign(host.progress, history.state.progress);
followAddress();
addEventListener("hashchange", followAddress);
for (const done of ["keyup", "click", "change"]) addEventListener(done, keep);
early.forEach(player.key);
keep();
