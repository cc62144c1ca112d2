
// The offline page: every frame and answer is inlined, as gzipped JSON.

const early = []; // keys pressed while the data is still being unpacked
let player = { key: (event) => early.push(event) };
document.addEventListener("keydown", (event) => {
  if (!event.target.closest(".at-player")) player.key(event);
});

const bytes = Uint8Array.from(atob(document.getElementById("data").textContent), (c) => c.charCodeAt(0));
const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
const { editions, settings } = await new Response(stream).json();

// Names match whatever their order, case or punctuation; "ab" also matches "a, b".
const spelling = (text, split) =>
  text.toLowerCase().normalize().split(/=+>|-+>|⇒|→/)
    .map((side) => side.replace(/[{}",]/g, " ").split(split).filter((word) => word.trim()).sort().join(" "))
    .join("⇒");

function answerTo(query) {
  const { answers, outline } = editions[settings.lang];
  const typed = query.slice(1);
  const named = (matches) => Object.values(answers).find(([, , name]) => name && matches(name));
  const search = () =>
    named((name) => name.replace(/[\s,]+/g, " ") === typed.trim().replace(/[\s,]+/g, " ")) ??
    named((name) => spelling(name, /\s+/) === spelling(typed, /\s+/)) ??
    named((name) => spelling(name, /\s+/) === spelling(typed, ""));
  const [html, step] = (query.startsWith("?") ? search() : answers[query]) ?? [outline.unknown];
  return { html, step };
}

player = mount(document.querySelector("main"), {
  get: (name) => settings[name],
  set(name, value) {
    settings[name] = value;
    if (name === "lang") load();
    else player.paint();
  },
  ask: async (query) => answerTo(query),
});

function load() {
  document.documentElement.lang = settings.lang;
  player.load({ ...editions[settings.lang], edition: settings.lang, script: 0 });
}

load();
early.forEach(player.key);
