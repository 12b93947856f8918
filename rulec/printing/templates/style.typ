// What every side shares. `job` is written by typesetter.py.
// Keep it small: Typst hashes it again for each closure that reads it.
#let job = json(bytes(sys.inputs.job))
#let thrifty = job.saves_ink
#let bleed = job.bleed * 1mm
// A millimetre of a poker card. Other sizes are drawn in proportion.
#let u = calc.min(calc.min(job.width, job.height) / 63, calc.max(job.width, job.height) / 80) * 1mm
#let smallest = 5.5pt

#let ink = rgb("#211d18")
#let faint = rgb("#655c4e")
#let paper = if thrifty { white } else { rgb("#fffdf7") }
#let gold = rgb("#f0d9a0")

#let emoji-like = regex("[\\x{FE0F}\\p{Emoji_Presentation}]")
#let suit-like = regex("^[♠-♧★]")
// Lines break between words, and anywhere in the scripts that have no spaces.
#let unbroken = regex("[^\\s\\-/\\p{Han}\\p{Hiragana}\\p{Katakana}\\p{Hangul}\\p{Thai}\\p{Lao}\\p{Khmer}]+")

#let lettering(body) = {
  set text(font: job.fonts, lang: job.language, fill: ink, hyphenate: false, overhang: false)
  set par(leading: 0.52em, spacing: 0.85em)
  set block(spacing: 0pt)
  body
}

// `deep` is the card's colour as ink on paper, and `on` is the ink that stands on its `fill`.
#let palette(side) = {
  let tint = rgb(side.colour)
  let (lightness, chroma, hue, _) = oklch(tint).components()
  let deep = rgb(oklch(calc.min(lightness, 55%), calc.min(chroma, 0.2), hue))
  let fill = if side.light { tint } else { deep }
  let pale(lightness, most) = rgb(oklch(lightness, calc.min(chroma, most), hue))
  (
    deep: deep,
    fill: if thrifty { white } else { fill },
    on: if thrifty or side.light { ink } else { white },
    wash: pale(96%, 0.018),
    mist: pale(90%, 0.045),
    haze: pale(80%, 0.08),
  )
}

#let at(x, y, body) = place(top + left, dx: x, dy: y, body)
#let around(x, y, body) = at(x - 50cm, y - 50cm, box(width: 100cm, height: 100cm, align(center + horizon, body)))
#let ground(w, h, fill) = at(-bleed, -bleed, rect(width: w + 2 * bleed, height: h + 2 * bleed, fill: fill))

// An icon is anybody's text, so a long one shrinks.
#let icon(glyphs, size, fill: ink) = context {
  let is-emoji = glyphs.contains(emoji-like)
  let fonts = if is-emoji { job.emoji_fonts } else if glyphs.contains(suit-like) { ("DejaVu Sans Mono",) } else { () }
  let text = text.with(font: fonts + job.fonts, fill: fill, weight: "regular")
  // A coloured glyph may have no outline to measure.
  let outlined = (top-edge: "bounds", bottom-edge: "bounds")
  let is-flat = measure(text(..outlined, glyphs)).height < 0.01pt
  let edges = if is-flat { (top-edge: "ascender", bottom-edge: "descender") } else { outlined }
  let drawn(size) = text(size: size, ..edges, glyphs)
  let (width, height) = measure(drawn(size))
  let factor = calc.min(size / calc.max(height, 0.55 * size), 1.25 * size / calc.max(width, 0.1pt))
  box(width: width * factor + 0.01pt, height: size, align(center + horizon, drawn(0.99 * size * factor)))
}

#let report(side, part) = place([#metadata((side.name, part)) <overflow>])

#let sizes(largest, least) = {
  let least = calc.max(least, smallest)
  let largest = calc.max(largest, least)
  range(11).map(n => largest - (largest - least) * n / 10)
}

#let words-fit(words, width, draw) = {
  let runs = words.matches(unbroken)
  let longest = runs.map(run => run.text).sorted(key: run => -run.len())
  longest.slice(0, calc.min(3, longest.len())).all(run => measure(draw(run)).width <= width)
}

// `words` in the largest type that fits the box. Call it in a context.
#let fitted(side, part, words, width, height, largest, least, ..style) = {
  let draw(size, words) = par(leading: 0.34em, text(size: size, ..style, words))
  let fits(size) = (
    measure(block(width: width, draw(size, words))).height + 0.5 * size <= height
      and words-fit(words, width, draw.with(size))
  )
  let fits-a-line(size) = measure(draw(size, words)).width <= width and fits(size)
  let size = sizes(largest, 0.75 * largest).find(fits-a-line)
  if size == none { size = sizes(largest, least).find(fits) }
  if size == none { report(side, part) }
  let body = draw(if size == none { smallest } else { size }, words)
  block(width: width, height: height, clip: size == none, align(if size == none { top } else { horizon }, body))
}
