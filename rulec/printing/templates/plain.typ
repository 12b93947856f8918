// A card that is only a rank and a suit.
#import "style.typ": *

// Where the pips of a playing card lie: -1 to 1 across, and -1 to 1 down.
#let pairs(..rows) = rows.pos().map(y => ((-1, y), (1, y))).sum()
#let pips = (
  "2": ((0, -1), (0, 1)),
  "3": ((0, -1), (0, 0), (0, 1)),
  "4": pairs(-1, 1),
  "5": pairs(-1, 1) + ((0, 0),),
  "6": pairs(-1, 0, 1),
  "7": pairs(-1, 0, 1) + ((0, -0.5),),
  "8": pairs(-1, 0, 1) + ((0, -0.5), (0, 0.5)),
  "9": pairs(-1, -1 / 3, 1 / 3, 1) + ((0, 0),),
  "10": pairs(-1, -1 / 3, 1 / 3, 1) + ((0, -2 / 3), (0, 2 / 3)),
)
#let figures = (J: "♞", Q: "♛", K: "♚")

#let both-ways(w, h, body) = for turn in (0deg, 180deg) {
  at(0pt, 0pt, rotate(turn, box(width: w, height: h, body)))
}

#let court(side, colours, w, h) = {
  let (x, y) = (12 * u, 9 * u)
  let half = h / 2 - y
  at(x, y, rect(width: w - 2 * x, height: h - 2 * y, radius: 1.5 * u, fill: if not thrifty { colours.wash }, stroke: 0.4 * u + colours.deep))
  at(x + u, y + u, rect(width: w - 2 * x - 2 * u, height: h - 2 * y - 2 * u, radius: 0.8 * u, stroke: 0.3 * u + rgb("#c19a3f")))
  at(x + u, h / 2, line(length: w - 2 * x - 2 * u, stroke: 0.3 * u + rgb("#c19a3f")))
  both-ways(w, h, {
    let figure = text(font: "DejaVu Sans Mono", size: calc.min(half, 35 * u) * if thrifty { 0.8 } else { 1.15 }, fill: colours.deep, top-edge: "bounds", bottom-edge: "bounds", figures.at(side.index))
    around(w / 2, h / 2 - 0.42 * half, figure)
    around(x + 5.6 * u, y + 6 * u, icon(side.icon, 6 * u, fill: colours.deep))
  })
}

#let plain(side, w, h) = context {
  let colours = palette(side)
  // Where the suit is only a colour, the whole card has it, and says its name.
  let is-painted = side.suit != "" and side.icon == none
  let shade = if is-painted and not thrifty { colours.on } else { colours.deep }
  let names = (side.title, side.suit).filter(words => words != "")
  if side.title.contains(side.suit) { names = names.slice(0, calc.min(1, names.len())) }
  ground(w, h, white)
  if is-painted {
    at(2.5 * u, 2.5 * u, rect(width: w - 5 * u, height: h - 5 * u, radius: 2.5 * u, fill: colours.fill, stroke: 0.4 * u + colours.deep))
  }
  both-ways(w, h, {
    let x = if is-painted { 8.4 * u } else { 6.6 * u }
    let size = calc.min(9 * u, 15 * u / side.index.clusters().len())
    around(x, 8.4 * u, text(size: size, weight: "bold", tracking: -0.05em, fill: shade, side.index))
    if side.corner != none {
      around(x, 16 * u, icon(side.corner, 5.4 * u, fill: shade))
    } else {
      around(x, 15.5 * u, text(size: 4.2 * u, weight: "bold", fill: shade, side.initial))
    }
  })
  let lift = if names == () { 0pt } else { 4 * u }
  if side.icon != none and side.index in pips and names == () {
    for (x, y) in pips.at(side.index) {
      let pip = icon(side.icon, calc.min(if thrifty { 8 * u } else { 12.5 * u }, h / 7), fill: shade)
      around(w / 2 + x * 0.185 * w, h / 2 + y * (h / 2 - 16 * u), rotate(if y > 0 { 180deg } else { 0deg }, pip))
    }
  } else if side.icon != none and side.index in figures and names == () {
    court(side, colours, w, h)
  } else {
    let radius = calc.min(0.25 * h, 18 * u)
    if side.icon == none {
      around(w / 2, h / 2 - lift, circle(radius: radius, fill: if not thrifty { colours.wash }, stroke: 0.5 * u + colours.deep))
      around(w / 2, h / 2 - lift, circle(radius: 0.92 * radius, stroke: 0.2 * u + colours.deep))
      let size = radius * calc.min(1.35, 2.3 / side.index.clusters().len())
      around(w / 2, h / 2 - lift, text(size: size, weight: "bold", fill: colours.deep, top-edge: "bounds", bottom-edge: "bounds", side.index))
    } else {
      around(w / 2, h / 2 - lift, icon(side.icon, radius * if thrifty { 0.9 } else { 1.5 }, fill: shade))
    }
    if names != () {
      at(13 * u, h / 2 - lift + radius + u, align(center, fitted(side, "name", names.join("\n"), w - 26 * u, 12 * u, 5.4 * u, 2.2 * u, weight: "bold", fill: shade)))
    }
  }
}
