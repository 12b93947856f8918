# Creations: each discount makes the next dear creation cheaper.
locales:
  Tinkers' Yard: 1
  Tallow Works: 1
  Lost Property Office: 1
  Bonfire Pit: 1
  Ribbon Loft: 1
  Sorting Office: 1
main:
  Nib the Tinker: 4
  Nib the Master Tinker: 2
  Aunt Hemlock: 3
  Widow Wick: 3
  Cellar Lurker: 2
  Pip the Wrapper: 2
  Tinsel Tom: 2
  Clockwork Spider: 4
  Rattling Toolbox: 2
  Weeping Music Box: 2
  Bottomless Cauldron: 2
  Headless Rocking Horse: 2
  Gourd Press: 3
  Patchwork Kite: 3
  Secret Blueprint: 2
  Treasure Map: 2
