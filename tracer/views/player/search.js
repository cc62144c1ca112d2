
// The search box of a saved page, which has no Python to ask. It looks up what is typed in an
// index of the page's answers, reading it as data/names.py and data/sequences/naming.py do.
// The search gives { query }, or { miss, names }: why there is none, and the names to blame.

const ANGLES = /^[<⟨〈‹](.*)[>⟩〉›]$/, ELEMENT = /[({](?:[^(){}]|\([^()]*\))*[)}]|[^\s,(){}<>]+/g;

function searching(index) {
  const arrow = new RegExp(index.arrow), bracketed = new RegExp(index.bracketed), listed = new RegExp(index.listed, "g");
  const words = (text) => text.normalize().split(/\s+/).filter(Boolean);
  const plain = (text) => words(text).join(" ");
  const folded = (text) => plain(text).toUpperCase().toLowerCase();
  const spellings = [(text) => text, plain, folded].map((spelt) => {
    const codes = Map.groupBy(index.items.keys(), (code) => spelt(index.items[code]));
    return (name) => codes.get(spelt(name));
  });
  const fitting = (name) => spellings.reduce((codes, lookUp) => codes ?? lookUp(name), undefined);
  const mostWords = index.items.reduce((most, item) => Math.max(most, words(item).length), 1);
  const hasLongNumbers = index.items.some((item) => /^\d\d+$/.test(item));

  function letters(word) {
    const each = [...word], isNumber = hasLongNumbers && /^\d+$/.test(word);
    return !isNumber && new Set(each).size === each.length && each.every(fitting) ? each : [word];
  }

  // The names in a run of words. Unknown words that stand together count as one name.
  function pieces(run) {
    if (run.every(fitting)) return run;
    const found = [];
    while (run.length) {
      const length = run.slice(0, mostWords).findLastIndex((_, at) => fitting(run.slice(0, at + 1).join(" "))) + 1;
      const next = length ? [run.splice(0, length).join(" ")] : letters(run.shift());
      if (found.length && !fitting(next[0]) && !fitting(found.at(-1))) found.push(`${found.pop()} ${next[0]}`);
      else found.push(...next);
    }
    return found;
  }

  function names(text) {
    const bare = text.replace(bracketed, "$1"), whole = [text, bare].find(fitting);
    if (whole) return [whole];
    const parts = [...bare.matchAll(listed)].map((match) => match.slice(1).join("").trim()).filter(Boolean);
    return parts.flatMap((part) => {
      const cut = fitting(part) ? [part] : pieces(words(part));
      return parts.length === 1 || cut.every(fitting) ? cut : [part];
    });
  }

  // Outside brackets, a run that is no item's name is a basket for each of its letters.
  function inTurn(run) {
    const areLetters = /^\p{L}+$/u.test(run) || index.items.every((item) => item.length === 1);
    return (!fitting(run) && areLetters && [...run].every(fitting) ? [...run] : [run]).map((name) => [name]);
  }

  // A sequence has several baskets: (a)(b c), or <a(bc)>. A bare ab could be either, so it stays unread.
  function baskets(text) {
    if (!index.sequences || fitting(text)) return [names(text)];
    const bare = text.trim(), inner = bare.replace(ANGLES, "$1"), elements = inner.match(ELEMENT) ?? [];
    if (/^[\p{L}\p{N}]+$/u.test(bare)) return [[bare]];
    const isBasket = (element) => /^[({]/.test(element);
    const isSequence = inner !== bare || elements.every(isBasket) || /^[\w()]+$/.test(bare);
    if (!isSequence || /[^\s,]/.test(inner.replace(ELEMENT, ""))) return [names(text)];
    return elements.flatMap((each) => (isBasket(each) ? [names(each.slice(1, -1))] : inTurn(each)));
  }

  // The sides of a rule, the baskets of each, and the names in those.
  const read = (text) => (names(text).every(fitting) ? [text] : text.split(arrow)).map(baskets);
  const unclear = (sides) => sides.flat(2).find((name) => fitting(name)?.length !== 1);
  const key = (sides) => JSON.stringify(sides.map((side) => side.map((each) => [...new Set(each.flatMap(fitting))].sort())));
  const byName = new Map(index.subjects), byItems = new Map();
  for (const [name, query] of index.subjects) {
    const sides = read(name);
    if (unclear(sides) === undefined) byItems.set(key(sides), query);
  }

  return (text) => {
    if (byName.has(text)) return { query: byName.get(text) };
    const sides = read(text), name = unclear(sides);
    if (name === undefined) return { query: byItems.get(key(sides)), miss: "absent", names: [] };
    if (index.sequences && !fitting(name) && letters(name).length > 1) return { miss: "unordered", names: Array(3).fill(name) };
    const rivals = fitting(name)?.map((code) => index.items[code]).join(", ");
    return { miss: rivals ? "ambiguous" : "unknown", names: [name, rivals] };
  };
}
