# Christmas: free helpers switch on bonuses, which pay for a few very scary cards.
locales:
  Frosted Signpost: 1
  Cocoa Kitchen: 1
  Carol Steps: 1
  Stocking Hall: 1
  Grand Fir: 1
  Lantern Row: 1
main:
  Pip the Wrapper: 2
  Pip on Night Shift: 2
  Tinsel Tom: 3
  Nutmeg: 3
  Mitten: 3
  Snow Hare: 3
  Bellringer Bess: 2
  Wandering Caroller: 1
  Sister Sugarplum: 1
  Tall Stranger: 2
  Tatters at Harvest: 2
  Gravel Unchained: 2
  Head Porter: 2
  Widow Wick Ablaze: 2
  Aunt Hemlock: 1
  Bottomless Cauldron: 2
  Weeping Music Box: 2
  Gourd Press: 2
  Clockwork Spider: 1
  Iron Umbrella: 1
  Not Tonight: 1
