// Tries a picture out, and finds the letters that no font has.
#import "style.typ": *
#let data = json(bytes(sys.inputs.data))
#show: lettering

#if "picture" in data { image(data.picture, width: 5cm, height: 5cm) }

// Typst draws them all as the same box, which it also gives to a code that is no character.
#context {
  let outline(letter) = measure(text(size: 100pt, top-edge: "bounds", bottom-edge: "bounds", letter))
  let none-such = outline("\u{10FFFF}")
  [#metadata(data.at("letters", default: ()).filter(letter => outline(letter) == none-such)) <lacking>]
}
