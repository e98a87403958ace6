"""Trains the networks on drawn tables. Not imported by the app.

The three networks are in `assets/models` as ONNX files and run in `cv2.dnn`. They are trained on drawn tables alone,
over half of them seen from a tablet's stand. Training uses seeds from 10⁹ up, and tests and measurements use lower
ones. The brown ground and the starred chips never appear in training. Three quarters of the training boards have
shuffled layouts, so that no network can guess a card from its neighbours. On a space that glare has made faint,
"hidden" earns part of the credit for the right answer, which teaches the chip network to say so rather than guess.

Two real things look much like a coin: a finely engraved court card, and a white-faced blue chip. So half of the
training boards have such court cards, and `ChipStyle.ETCHED` draws such chips. Discs of no side are far commoner in
training than on a table, so an open or doubtful space must be told from one by an extra margin. For the chip network,
any side's chip is a right answer on such a disc.

    pip install -e '.[train]'
    python -m vision.training.examples examples 0 50
    python -m vision.training.cards examples --resume assets/models/cards.onnx --rate 0.002
    python -m vision.training.chips examples --resume assets/models/chips.onnx --rate 0.002
    python -m vision.training.discs examples --resume assets/models/discs.onnx --rate 0.001

The examples take about 8 GB of disk and 7 GB of memory, and the whole run about an hour on one core with
`--bfloat16`. Without `--resume` a network starts from scratch. The shipped ones were trained in several such rounds.
The disc network began as a copy of the chip network, and most of its boards were more crowded. So a new run gives
similar weights, not the same.
"""
