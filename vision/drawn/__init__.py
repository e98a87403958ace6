"""The renderer of drawn tables, for tests, training, the benchmark and the demo.

It draws its own cards, boards, chips, arms, lids and tables, and photographs them through a model of the
light, lens and sensor.

- `draw_table`: One picture with its truth.
- `Conditions`: What can be varied: the viewpoint, lens, light, sheen, grain, folds, chips and what lies in the way.
- `standing(16)`: The conditions for a lens 16 cm above the table, where chips show their rims and arms hide what is
  behind them.
- `Film`: A whole game from a list of steps, which include swinging onto the board and lifting the tablet.
- `Unrest`: What keeps a film from resting: sway, tremor, knocks, flicker, grain, shadows, and automatic exposure and
  focus.
"""
