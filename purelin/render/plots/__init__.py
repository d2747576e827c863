"""Pictures of fits, as SVG.

kinds.py picks the module that turns fits into a panel of marks; svg.py draws a panel; picture.py
lays panels out and saves them. Positions stay exact until they become pixels, so that inputs
such as timestamps lose nothing.
"""
