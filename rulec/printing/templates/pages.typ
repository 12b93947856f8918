// Draws each side where sheets.py has put it.
#import "style.typ": *
#import "back.typ": back
#import "plain.typ": plain
#import "rich.typ": rich

#let data = json(bytes(sys.inputs.data))
#set document(title: data.title, date: none)
#show: lettering

#let drawn = data.sides.map(side => {
  let (w, h) = (job.width * 1mm, job.height * 1mm)
  if side.sideways { (w, h) = (h, w) }
  let draw = (back: back, plain: plain, rich: rich).at(side.style)
  let card = box(width: w, height: h, align(top + start, draw(side, w, h)))
  (w + 2 * bleed, h + 2 * bleed, box(width: w + 2 * bleed, height: h + 2 * bleed, clip: true, at(bleed, bleed, card)))
})

#for sheet in data.pages {
  let (width, height) = sheet.size.map(n => n * 1mm)
  page(width: width, height: height, margin: 0pt, {
    for one in sheet.places {
      let (w, h, card) = drawn.at(one.side)
      at(one.x * 1mm - w / 2, one.y * 1mm - h / 2, rotate(one.turn * 1deg, card))
    }
    for (lines, stroke) in ((sheet.seams, 0.25pt + luma(78%)), (sheet.marks, 0.35pt + luma(25%))) {
      for (x, y, to-x, to-y) in lines.map(ends => ends.map(n => n * 1mm)) {
        place(top + left, line(start: (x, y), end: (to-x, to-y), stroke: stroke))
      }
    }
    if sheet.caption != none {
      let (x, y, width) = ("x", "y", "width").map(key => sheet.caption.at(key) * 1mm)
      at(x, y, block(width: width, height: 2.5mm, inset: (top: 0.3mm), clip: true, text(size: 6pt, fill: faint, sheet.caption.text)))
    }
  })
}
