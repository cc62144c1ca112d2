
// The search box of a saved page, which has no Python to ask. It looks up what is typed in an
// index of the page's answers, reading names as `Names` in data/names.py does.
// The search gives { query }, or { miss, names }: why there is none, and the names to blame.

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

  const isItemset = (text) => names(text).every(fitting);

  // A sequence has several baskets: (a)(b c), or <a(bc)>, where an item outside brackets is one too.
  function baskets(text) {
    if (isItemset(text) || !/^([<⟨].*[>⟩]|\(.*\)\s*\(.*\)|\w*(\(\w+\)\w*)+)$/.test(text.trim())) return [names(text)];
    const elements = text.match(/\([^()]*\)|\{[^{}]*\}|[^\s,(){}<>⟨⟩]+/g) ?? [];
    return elements.flatMap((each) => (bracketed.test(each) ? [names(each)] : names(each).map((name) => [name])));
  }

  // The sides of a rule, the baskets of each, and the names in those.
  const read = (text) => (isItemset(text) ? [text] : text.split(arrow)).map(baskets);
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
    const rivals = fitting(name)?.map((code) => index.items[code]).join(", ");
    return { miss: rivals ? "ambiguous" : "unknown", names: [name, rivals] };
  };
}
