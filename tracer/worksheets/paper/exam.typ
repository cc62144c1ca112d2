// apriori-tracer-worksheets
// The look of every page. Edit it, then compile any other file of this folder with Typst.

#let fonts = (
  "Libertinus Serif", "New Computer Modern Math",
  // Hangul: the system's own, or else the font that is installed with Apriori Tracer.
  "Noto Serif CJK KR", "Noto Sans CJK KR", "Malgun Gothic", "Apple SD Gothic Neo", "Noto Serif KR",
)
#let pitch = 7.5mm // of the lines to write on
#let indent = 7mm
#let faint = 0.35pt + luma(165)
#let firm = 0.6pt + black
#let mark = "apriori-tracer-worksheets"

#let paper(title: "", size: "a4", lang: "en", footer: [], numbered: none, points: 10.5pt, body) = {
  set document(title: title, keywords: mark)
  set text(font: fonts, size: points, lang: lang, ligatures: false, hyphenate: false)
  set text(top-edge: 0.72em, bottom-edge: -0.08em, number-width: "tabular")
  set smartquote(enabled: false)
  set par(leading: 0.5em, spacing: 0.7em)
  set sub(typographic: false, size: 0.72em, baseline: 0.2em)
  set super(typographic: false, size: 0.72em)
  // Korean lines break between words.
  show: it => if lang == "ko" { show regex("\p{Hangul}\S*"): box; set text(0.94em); it } else { it }
  set page(paper: size, margin: (x: 17mm, top: 13mm, bottom: 16mm), footer: context {
    let first = query(selector(<first>).before(here())).last().location()
    let last = query(selector(<last>).after(first)).first().location()
    let number(place) = place.page() - first.page() + 1
    set text(8pt)
    grid(columns: (1fr, auto), gutter: 1em, footer, numbered(number(here()), number(last)))
  })
  [#metadata(none) <first>]
  body
  place([#metadata(none) <last>])
}

// Each sheet starts on a new piece of paper.
#let two-sided(size: "a4", ..sheets) = {
  set page(paper: size)
  sheets.pos().join(pagebreak(to: "odd"))
  context if calc.odd(query(<last>).last().location().page()) { page[] }
}

#let title-line(title) = block(below: 1em, text(16pt, strong(title)))
#let minor(title) = block(sticky: true, above: 1em, strong(title))
#let worth(marks) = text(0.9em)[\[#marks\]]
#let blank(width) = box(width: width, stroke: (bottom: firm), outset: (bottom: 1.5pt))

#let masthead(title, variant, note, fields: (), score: none) = {
  let code = box(stroke: 1pt, inset: (x: 7pt, y: 5pt), {
    text(9pt, variant.at(0)) + h(0.6em) + text(12pt, strong(variant.at(1)))
  })
  grid(columns: (1fr, auto), gutter: 1em, align: horizon, text(17pt, strong(title)), code)
  if fields != () {
    block(above: 6.5mm, grid(
      columns: (5fr, 4fr, auto), gutter: 5mm,
      ..fields.map(field => [#field #blank(1fr)]), [#score.at(0) #blank(13mm) \/ #score.at(1)],
    ))
  }
  block(above: 3.5mm, below: 3mm, width: 100%, stroke: (bottom: 1pt), inset: (bottom: 2.2mm), {
    text(0.92em, note)
  })
}

// A question stays on one page, unless it is too long for one.
#let together(long: false, body) = block(above: 5.2mm, width: 100%, breakable: long, body)

#let rules-table(header, rows) = table(
  columns: header.len(), stroke: none, inset: (x: 5pt, y: 2.4pt),
  table.hline(stroke: firm), table.header(..header.map(strong)), table.hline(stroke: faint),
  ..rows.flatten(), table.hline(stroke: firm),
)
#let ruled(header, long: false, ..rows) = block(breakable: long, rules-table(header, rows.pos()))

// The baskets, in two columns if they are many and short, with the conventions beside or below.
#let baskets(lead, header, notes: [], ..rows) = block(breakable: false, layout(room => {
  let rows = rows.pos()
  let whole = rules-table(header, rows)
  let halves = rows.chunks(calc.ceil(rows.len() / 2)).map(half => rules-table(header, half))
  let split = grid(columns: halves.len(), gutter: 4mm, ..halves)
  let fits(it, share) = measure(it).width < room.width * share
  let notes = { set par(spacing: 0.55em); text(0.95em, notes) }
  block(below: 2mm, lead)
  if rows.len() > 5 and fits(split, 0.56) {
    grid(columns: (auto, 1fr), gutter: 7mm, split, notes)
  } else if fits(whole, 0.62) {
    grid(columns: (auto, 1fr), gutter: 7mm, whole, notes)
  } else {
    if fits(split, 1) { split } else { whole }
    notes
  }
}))

#let given(body) = block(width: 100%, stroke: (left: 1.5pt + luma(150)), inset: (left: 3mm, y: 1pt), {
  set par(spacing: 0.55em)
  body
})

#let question(number, prompt, marks, shown) = block(sticky: true, breakable: false, above: 5.2mm, {
  grid(
    columns: (indent, 1fr, auto), column-gutter: (0mm, 4mm),
    text(1.1em, strong[#number.]), strong(prompt), strong(worth(marks)),
  )
  if shown != [] { pad(left: indent, shown) }
})

#let part(letter, prompt, marks, blank: false) = {
  let space = if blank { box(width: 17mm, height: 1em, stroke: (bottom: firm)) }
  block(sticky: not blank, above: if blank { 3.6mm } else { 3mm }, pad(left: indent, grid(
    columns: (indent, 1fr, auto, auto), column-gutter: (0mm, 2mm, 2mm),
    letter, prompt, space, worth(marks),
  )))
}

#let writing(n, last: faint) = grid(
  columns: 1fr, rows: (pitch,) * n,
  stroke: (_, y) => (bottom: if y == n - 1 { last } else { faint }),
  ..([],) * n,
)

#let lines(n, answer: none) = block(breakable: false, above: 0mm, pad(left: indent, {
  if answer == none { writing(n) } else {
    grid(
      columns: (1fr, auto, 30mm), column-gutter: (5mm, 2mm), align: bottom,
      writing(n), answer, rect(width: 100%, height: 9mm, stroke: firm),
    )
  }
}))

#let drawing-room = block(height: 50mm)

// Whatever is left of the last page.
#let rough-work(title) = block(height: 1fr, width: 100%, above: 0mm, layout(room => {
  if room.height > 30mm {
    place(top, dy: 7mm, rect(width: 100%, height: room.height - 7mm, stroke: faint, text(0.9em, title)))
  }
}))

// The tables of a whole run: a label, and room beside it.
#let form(how, ..rows) = pad(left: indent, block(sticky: true, below: 2mm, how) + table(
  columns: (auto, 1fr, auto), inset: 0pt, align: horizon,
  stroke: (x, _) => (y: firm, left: if x < 2 { firm } else { none }, right: if x == 2 { firm }),
  ..rows.pos().map(((letter, label, marks, n)) => (
    pad(x: 2mm, box(width: 6mm, letter) + label), writing(n, last: none), pad(x: 1.5mm, worth(marks)),
  ).map(table.cell.with(breakable: false))).flatten(),
))

#let options(..rows) = pad(left: indent, grid(
  columns: (6mm, 6mm, 1fr), row-gutter: 2.6mm,
  ..rows.pos().map(((letter, it)) => (circle(radius: 1.5mm, stroke: firm), [#letter.], it)).flatten(),
))

// A node is (x, y, width, height, the lines of its name, its label or "").
#let lattice(size: (), labels: (), edges: (), ..nodes) = block(breakable: false, layout(room => {
  let nodes = nodes.pos()
  let unit = room.width / size.at(0)
  let shades = (luma(205), white, white, luma(235))
  box(width: 100%, height: (size.at(1) - 12) * unit, {
    for (upper, lower) in edges {
      let (a, b) = (nodes.at(upper), nodes.at(lower))
      place(line(
        start: (a.at(0) * unit, (a.at(1) + a.at(3) / 2) * unit),
        end: (b.at(0) * unit, (b.at(1) - b.at(3) / 2) * unit), stroke: 0.3pt + luma(140),
      ))
    }
    for (x, y, width, height, name, label) in nodes {
      let at = labels.position(each => each == label)
      let dash = if at == labels.len() - 1 { "dashed" }
      set text(13.5 * unit)
      set par(leading: 3 * unit)
      place(dx: (x - width / 2) * unit, dy: (y - height / 2) * unit, box(
        width: width * unit, height: height * unit, radius: 2pt, inset: (y: 4 * unit),
        fill: if at == none { white } else { shades.at(at, default: white) },
        stroke: (thickness: 0.6pt, dash: dash),
        { align(center, name.join(linebreak())); place(center + bottom, strong(label)) },
      ))
    }
  })
}))

// One part of a key. The notes for the marker take the `share` of the width beside the working.
#let solved(label, marks, answer: none, figure: none, long: false, share: 0%, scheme: (), slips: (), working) = {
  let notes = block(width: 100%, stroke: (left: faint), inset: (left: 2.5mm, y: 1pt), {
    set text(0.88em)
    set par(spacing: 0.55em, leading: 0.42em, hanging-indent: 1em)
    par[#strong(scheme.at(0)) #scheme.at(1)]
    context for (cause, wrong) in slips { par[× #if text.lang == "ko" { cause } else { emph(cause) } → #wrong] }
  })
  block(above: 3.5mm, inset: (left: indent), breakable: long, {
    block(sticky: true, below: 2mm, grid(
      columns: (auto, 1fr, auto), column-gutter: 3mm, inset: (y: 3.5pt),
      strong(label), if answer != none { grid.cell(fill: luma(232), inset: 3.5pt, answer) },
      worth(marks),
    ))
    figure
    if share > 0% { grid(columns: (1fr, share), gutter: 4mm, working, notes) } else { working + notes }
  })
}

// One variant in the table of answers.
#let answers(code, long: false, ..questions) = block(
  breakable: long, width: 100%, stroke: (top: firm), inset: (y: 1.6mm), spacing: 0mm,
  grid(
    columns: (15mm, 5mm, 1fr), row-gutter: 1.3mm,
    grid.cell(rowspan: questions.pos().len(), strong(code)),
    ..questions.pos().map(((number, parts)) => (
      strong[#number.],
      parts.map(((label, it)) => [#box(strong(label))~ #it]).join([ #h(0.3em)|#h(0.3em) ]),
    )).flatten(),
  ),
)
