// The back that cards share. Its white border hides a printer's slip, so no card is marked.
#import "style.typ": *

#let lattice(w, h, stroke) = {
  let step = 4.5 * u
  let reach = calc.ceil((w + h) / 2 / step)
  for n in range(-reach, reach + 1) {
    let x = w / 2 + n * step
    for lean in (-1, 1) {
      place(top + left, line(start: (x - lean * h / 2, 0pt), end: (x + lean * h / 2, h), stroke: stroke))
    }
  }
}

#let back(side, w, h) = context {
  if side.image != none and not thrifty {
    return at(-bleed, -bleed, image(side.image, width: w + 2 * bleed, height: h + 2 * bleed, fit: "cover"))
  }
  let colour = rgb(side.colour)
  let trim = if thrifty { colour } else { gold }
  let inside(by, ..style) = at(by, by, block(width: w - 2 * by, height: h - 2 * by, ..style))
  ground(w, h, white)
  if not thrifty {
    inside(4 * u, radius: 2.5 * u, fill: colour)
    inside(6 * u, radius: 1.2 * u, clip: true, lattice(w - 12 * u, h - 12 * u, 0.3 * u + colour.lighten(20%)))
  }
  inside(6 * u, radius: 1.2 * u, stroke: 0.35 * u + trim)
  let (wide, high) = (calc.min(w - 18 * u, 52 * u), 27 * u)
  if not thrifty {
    around(w / 2, h / 2, rotate(45deg, square(size: calc.min(0.48 * h, 0.5 * w), fill: colour, stroke: 0.35 * u + trim)))
    around(w / 2, h / 2, rect(width: wide, height: high, radius: 4 * u, fill: colour.darken(30%), stroke: 0.5 * u + trim))
    around(w / 2, h / 2, rect(width: wide - 2 * u, height: high - 2 * u, radius: 3.1 * u, stroke: 0.15 * u + trim))
  }
  around(w / 2, h / 2, stack(
    fitted(side, "name", side.title, wide - 7 * u, if side.line == "" { 21 * u } else { 15 * u }, 6.6 * u, 2.2 * u, weight: "bold", fill: trim),
    if side.line != "" { fitted(side, "type line", side.line, wide - 7 * u, 6 * u, 3.8 * u, 2 * u, fill: trim) },
  ))
}
