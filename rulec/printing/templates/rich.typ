// A card with a name, a picture, numbers and rules.
#import "style.typ": *

#let small(size) = calc.max(size, smallest)

#let picture-of(fact, size) = if fact.image != none {
  image(fact.image, width: size, height: size, fit: "contain")
} else if fact.icon != none {
  icon(fact.icon, size)
} else if fact.colour != none {
  circle(radius: 0.32 * size, fill: rgb(fact.colour), stroke: 0.15 * u + white)
}

#let in-line(gap, ..parts) = {
  let parts = parts.pos().filter(part => part != none)
  grid(columns: parts.len(), column-gutter: gap, align: horizon, ..parts)
}

#let words-of(words, ..style) = if words != "" { text(..style, words) }

// A value follows its name, as at the table. Where room is short, a number stands over it.
#let token(fact, k, strong, weak, is-stacked) = box(if fact.number {
  let (picture, amount) = (picture-of(fact, 4.8 * k), text(size: 6 * k, weight: "bold", fill: strong, fact.value))
  let name = words-of(fact.label, size: small(if is-stacked { 2.6 * k } else { 3.1 * k }), fill: weak)
  if is-stacked and name != none {
    grid(align: center + horizon, row-gutter: 0.8 * k, rows: (4.8 * k, auto), in-line(0.7 * k, picture, amount), name)
  } else {
    in-line(k, picture, name, box(height: 4.8 * k, align(horizon, amount)))
  }
} else {
  let value = words-of(fact.value, size: small(3.7 * k), weight: "bold", fill: strong)
  let name = words-of(fact.label, size: small(3.4 * k), fill: if value == none { strong } else { weak })
  in-line(k, name, picture-of(fact, 4.4 * k), value)
})

// Tokens in as few lines as will hold them, smaller if that saves a line. Call it in a context.
#let tokens(facts, width, strong, weak, first: none) = {
  let drawn((k, is-stacked)) = (first,).filter(one => one != none) + facts.map(fact => token(fact, k, strong, weak, is-stacked))
  let ways = ((u, false), (0.88 * u, false), (u, true), (0.88 * u, true), (0.76 * u, true))
  let way = ways.find(way => drawn(way).map(one => measure(one).width + 2.6 * u).sum() - 2.6 * u <= width)
  let way = if way == none { ways.last() } else { way }
  let (lines, used) = (((),), 0pt)
  for one in drawn(way) {
    let wide = measure(one).width
    if used > 0pt and used + wide > width { lines.push(()); used = 0pt }
    lines.last().push(block(width: calc.min(wide + 0.01pt, width), one))
    used += wide + 2.6 * u
  }
  stack(spacing: 1.3 * u, ..lines.map(line => in-line(2.6 * u, ..line)))
}

#let badge(fact, colours) = box(
  fill: paper,
  stroke: 0.35 * u + colours.deep,
  radius: 2.4 * u,
  inset: (x: 1.6 * u, y: 1.2 * u),
  token(fact, 0.95 * u, ink, faint, true),
)

#let rays(w, h, fill) = for n in range(12) {
  let edge(turn) = (w / 2 + (w + h) * calc.cos(turn), h / 2 + (w + h) * calc.sin(turn))
  place(top + left, polygon(fill: fill, (w / 2, h / 2), edge(n * 30deg + 7.5deg), edge(n * 30deg + 22.5deg)))
}

#let emblem(side, colours, w, h) = {
  let room = calc.min(w, h) * if thrifty { 0.7 } else { 1 }
  if side.icon != none {
    let size = calc.min(0.6 * room, if thrifty { 13 * u } else { 25 * u })
    if not thrifty { around(w / 2, h / 2, circle(radius: 0.74 * size, fill: colours.wash)) }
    around(w / 2, h / 2, icon(side.icon, size, fill: colours.deep))
  } else if side.pips != () {
    let across = if side.pips.len() > 4 { 3 } else { 2 }
    let rows = side.pips.chunks(across)
    if side.pips.len() == 3 { rows = (side.pips.slice(0, 1), side.pips.slice(1)) }
    let size = calc.min(0.66 * room / rows.len(), 0.72 * w / across, 17 * u)
    let lines = rows.map(row => in-line(0.12 * size, ..row.map(pip => icon(pip, size, fill: colours.deep))))
    if not thrifty { around(w / 2, h / 2, circle(radius: calc.min(0.47 * room, 1.45 * size), fill: colours.wash)) }
    around(w / 2, h / 2, grid(align: center, row-gutter: 0.1 * size, ..lines))
  } else if side.title != "" {
    let radius = calc.min(0.36 * room, 15 * u)
    around(w / 2, h / 2, circle(radius: radius, fill: paper, stroke: 0.045 * radius + colours.deep))
    around(w / 2, h / 2, circle(radius: 0.88 * radius, stroke: 0.015 * radius + colours.deep))
    around(w / 2, h / 2, text(size: 1.15 * radius, weight: "bold", fill: colours.deep, top-edge: "bounds", bottom-edge: "bounds", side.title.first()))
  }
}

#let art(side, colours, w, h) = block(width: w, height: h, clip: true, {
  if side.image != none and not thrifty {
    at(0pt, 0pt, image(side.image, width: w, height: h, fit: "cover"))
  } else {
    if not thrifty {
      at(0pt, 0pt, rect(width: w, height: h, fill: colours.haze))
      rays(w, h, colours.haze.mix(colours.mist))
    }
    if h > 8 * u { emblem(side, colours, w, h) }
  }
  if side.corner != none and (side.corner != side.icon or side.image != none) and h > 10 * u {
    around(5.2 * u, 5.2 * u, circle(radius: 3.9 * u, fill: paper, stroke: 0.35 * u + colours.deep))
    around(5.2 * u, 5.2 * u, icon(side.corner, 4.7 * u, fill: colours.deep))
  }
})

#let rules(side, colours, size) = {
  set text(size: size)
  set par(leading: if job.language in ("ja", "zh", "ko") { 0.62em } else { 0.48em }, spacing: 0.95em)
  for one in side.paragraphs {
    let word = text(size: 0.8em, weight: "bold", fill: if thrifty { colours.deep } else { colours.on }, upper(one.at("or")))
    let tag = box(fill: colours.fill, stroke: if thrifty { 0.4pt + colours.deep }, radius: 0.25em, inset: (x: 0.3em), outset: (y: 0.2em), word)
    par(if one.at("or") != "" { tag + " " } + if "prose" in one { text(style: "italic", fill: faint, one.text) } else { one.text })
  }
}

#let footnote-of(fact) = box({
  fact.label
  if fact.value != "" { text(weight: "bold", " " + fact.value) }
})

#let rich(side, w, h) = context {
  let colours = palette(side)
  let (edge, head, pad-x, pad-y) = (3 * u, 9 * u, 2.2 * u, 1.9 * u)
  let (wide, high) = (w - 2 * edge, h - 2 * edge - head)
  let is-wide = w > 1.15 * h
  let column = if is-wide { 0.6 * wide } else { wide }
  let inner = column - 2 * pad-x
  let rule = 0.2 * u + colours.deep
  let band(body, y: 1.2 * u, ..style) = block(width: column, inset: (x: pad-x, y: y), ..style, body)
  let height-of(body) = measure(body).height
  let facts = side.facts

  let cost = if facts.cost != () {
    let (strong, weak) = if thrifty { (ink, faint) } else { (white, gold) }
    let word = text(size: small(2.5 * u), weight: "bold", tracking: 0.05em, fill: weak, upper(side.cost_word))
    band(tokens(facts.cost, inner, strong, weak, first: word), ..if thrifty { (stroke: (bottom: rule)) } else { (fill: rgb("#2f2a24")) })
  }
  let kind = (side.line, side.token).filter(words => words != "").join(" · ")
  let line = if kind != none {
    band(y: 0pt, fill: if not thrifty { colours.mist }, stroke: (y: rule), fitted(side, "type line", kind, inner, 5 * u, 3.1 * u, 2 * u, weight: "semibold", fill: colours.deep.darken(25%)))
  }
  let numbers = if facts.middle != () {
    band(y: 1.5 * u, fill: if not thrifty { colours.wash }, stroke: (bottom: 0.15 * u + colours.haze), align(center, tokens(facts.middle, inner, ink, faint)))
  }
  let foot = if facts.foot != () {
    band(y: 1.4 * u, align(right, text(size: small(2.7 * u), fill: faint, facts.foot.map(footnote-of).join(" · "))))
  }
  let art-width = if is-wide { wide - column } else { wide }
  let badges = facts.corner.map(fact => badge(fact, colours))
  let badges = block(width: art-width, inset: 1.3 * u, align(right, par(leading: u, badges.map(box).join(std.h(u)))))
  let least-art = if facts.corner == () { 0pt } else { height-of(badges) }

  // The text shrinks a little, then takes room from the picture, and then shrinks as far as it can.
  let free = high - (cost, line, numbers, foot).map(height-of).sum()
  let words = side.paragraphs.map(one => one.text).join(" ", default: "")
  let needs(size) = if words == "" { 0pt } else {
    height-of(block(width: inner, rules(side, colours, size))) + 2 * pad-y + 0.2 * size
  }
  let fits(size, picture) = (
    needs(size) + (if is-wide { 0pt } else { calc.max(picture, least-art) }) <= free
      and words-fit(words, inner, run => text(size: size, run))
  )
  let usual = calc.min(0.52 * high, 0.6 * free)
  let tries = ((4 * u, 3.3 * u, usual), (3.3 * u, 2.7 * u, 0.27 * high), (2.7 * u, 2.2 * u, 0.16 * high), (2.2 * u, 0pt, 0pt))
  let size = none
  for (largest, least, picture) in tries {
    size = sizes(largest, least).find(size => fits(size, picture))
    if size != none { break }
  }
  let values = facts.values().flatten().map(fact => fact.label + " " + fact.value).join(" ", default: "")
  let is-narrow = not words-fit(values, 0.8 * inner, run => text(size: small(2.8 * u), weight: "bold", run))
  if is-narrow or free < (if is-wide { 0pt } else { least-art }) or least-art > high { report(side, "numbers") }
  if words != "" and (size == none or side.paragraphs.any(one => "cut" in one)) { report(side, "text") }
  let size = if size == none { smallest } else { size }
  let picture = if is-wide { 0pt } else if words != "" { calc.min(usual, free - needs(size)) } else { free }
  let picture = if is-wide { 0pt } else { calc.max(picture, least-art) }
  let pictured(h) = block(width: art-width, height: h, { at(0pt, 0pt, art(side, colours, art-width, h)); at(0pt, 0pt, badges) })
  let body = block(width: column, height: calc.max(free - picture, 0pt), inset: (x: pad-x, y: pad-y), clip: true, align(if needs(size) <= free - picture + 0.1pt { horizon } else { top }, rules(side, colours, size)))

  ground(w, h, colours.fill)
  at(edge + 0.8 * u, edge - 0.6 * u, fitted(side, "name", side.title, wide - 1.6 * u, head, 5 * u, 2.2 * u, weight: "bold", fill: colours.on))
  at(edge, edge + head, block(width: wide, height: high, radius: 1.6 * u, clip: true, fill: paper, {
    if is-wide {
      at(0pt, 0pt, pictured(high))
      at(art-width, 0pt, stack(cost, line, numbers, body, foot))
      at(art-width, 0pt, std.line(angle: 90deg, length: high, stroke: rule))
    } else {
      at(0pt, 0pt, stack(cost, pictured(picture), line, numbers, body, foot))
    }
  }))
  at(edge, edge + head, rect(width: wide, height: high, radius: 1.6 * u, stroke: 0.3 * u + if thrifty { colours.deep } else { colours.deep.darken(35%) }))
}
