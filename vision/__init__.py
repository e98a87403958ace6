"""Frames, the chips in them, and how they change over time.

Each space is cut out with a margin and balanced against the white of the cards in it. The chip network sees that
patch and is told which card is printed there. It gives the probabilities of open, blue, green, red and hidden, and of
a hand at the space. A doubtful patch is judged in its three mirror images too.

Unless the space is plainly open or hidden, the disc network gives a second opinion. It also knows discs of no side,
and has the last word where it sees one. Elsewhere it counts only if the two together are surer than the chip network
alone. They are kept apart because one network that learnt both jobs read chips under a sheen worse.

A coin, or a black, orange or yellow disc, is no side's chip. It is `O` in a reading's `rows`, and `?` in its `board`.
A blue, green or red poker chip counts for its side. `vision.tints` measures each disc's colour, so that it can be
known again.

A space is `?` if it is hidden, if no state reaches 0.7, if its middle is outside the picture, or if a column takes
fewer than 6 pixels there. A chip halfway between two spaces makes both `?`. In a picture with more than five spaces
that are torn between two states, as when it is blurred, a space is also `?` if the other states together reach 0.03.

A window or lamp opposite a low lens lays a sheen over the far rows. A chip there is read by its rim, which faces the
lens and keeps its colour. A space that is burnt out altogether is open only if a chip within two spaces shows a dark
rim in the same sheen, since a chip there would too. Otherwise it is `?`, and so is a chip whose colour glare has
clipped.

`vision.watcher.Watcher` turns frames into settled states, looking at about ten frames a second at most, and at five
once nothing has moved for 6 s. It never waits for the picture to rest: it takes out the camera's motion and the light,
so that only hands and chips are left to move.

- Steady (`steadying`): Optical flow on 50 spaces gives the camera's motion since the pose was last proven. It is
  skipped while the picture is still, and disbelieved if few landmarks agree and the spaces show other cards.
- Prove (`following`, `searching`): The print is matched with the layout again every 8 s, and every 0.7 s while the
  camera has moved far or more of the board comes into view. If that fails, the board is searched for. After 1.2 s
  without a pose it is lost. While an arm is in the way, only a move of most spaces is believed.
- Glance (`glance`): Each space, and a ring of cells round the grid, is sampled into 5 × 5 blocks. Its brightness, the
  slope of its light and the picture's tint are divided out.
- Notice (`motion`): A cell is compared with the last frame and with its own background. Each cell's noise is learned
  from the picture, and what a frame does to all the spaces alike is discounted. A frame that is briefly out of focus
  is not read.
- Read (`settling`): A space that looks as it did needs no network, unless glare has left it blank. One that differs
  is read once no arm is round it. If it looks different and yet reads as before, it is read a second time. Three more
  are read each second, in turn.
- Believe (`exposure`, `evidence`): The pictures of a still, unproven chip are averaged, which takes out grain.
  Readings above 0.7 add up to proof: two certain ones, or more of the doubtful. The state that a space had before
  needs half as much.
- Follow arms (`hands`): Cells that something has come over, joined to the board's edge, are an arm. It keeps its
  number from frame to frame, and points back to its seat. Every threshold about hands is in `HANDS`.
- Explain (`troubles`, `causes`): A space that stays unread gets its cause: out of view, too small, covered, glare or
  unclear.

A new chip is not believed while a hand is at it or an arm moves beside it. The network's word for a hand counts only
where something has come between the camera and a neighbouring cell, so a skin-coloured table blocks nothing.
"""
