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
  Widow Wick: 2
  Cellar Lurker: 2
  Pip the Wrapper: 2
  Tinsel Tom: 1
  Clockwork Spider: 3
  Rattling Toolbox: 2
  Weeping Music Box: 2
  Bottomless Cauldron: 2
  Headless Rocking Horse: 2
  Gourd Press: 2
  Iron Umbrella: 2
  Biting Teapot: 1
  Restless Boots: 1
  Patchwork Kite: 2
  Shrieking Kettle: 1
  Secret Blueprint: 2
  Treasure Map: 2
