"""Cards on paper, as pictures, and for Tabletop Simulator.

`stock` says which cards there are, `designs` what each side holds, and `sheets` where it lies on
the paper. `typesetter` draws that with the Typst files in `templates/`.
"""
