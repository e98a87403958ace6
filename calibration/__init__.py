"""Where the board is in a frame, and which way round.

1. `cards` marks the centre of every card, also under a chip, and says what each seems to print.
2. `lattice` grows the centres into a grid from its most regular point, or card by card over a fold.
3. `matching` lays that on the layout in every rotation, mirroring and offset, which turns other boards away.
4. `refine` fits one homography and a smooth bend. A low view's far rows are easily miscounted, so cards that no smooth
   bend reaches are left out, unless their print vouches for them.

`locate` tries this at up to four scales. Corners that a player points out take the place of steps 1 to 3.
"""
