"""Writes assets/hearing/phrases.npz: how often each three words follow each other in what is said to the app.

    python -m scripts.count_phrases

Run it after a change to the questions' phrasings, or to the orders in companion/presenter/orders.py.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice

import numpy as np

from companion.answers.training.bank import phrasings
from companion.answers.training.questions import Asker
from companion.game import SPACES, Colour
from companion.hearing.phrases import ANY_NAME, EDGE, PHRASES, words_in
from companion.presenter import orders

#: Times that a phrasing of weight 1 is asked.
DRAWS = 12
#: Times that each order is said, shared among its sentences.
ORDER_DRAWS = 1500


def sentences() -> Iterator[str]:
    asker = Asker(0, typos=False)
    for phrasing in phrasings():
        yield from (asker.say(phrasing) for _ in range(round(DRAWS * phrasing.weight)))
    cards = cycle(sorted({space.card.name for space in SPACES if space.card}))
    for template in orders.SENTENCES.values():
        each = [it.replace("WHO", who) for it in orders.sentences(template) for who in (ANY_NAME, ANY_NAME, *Colour)]
        yield from (said.replace("CARD", next(cards)) for said in islice(cycle(each), ORDER_DRAWS))


def main() -> None:
    counts: Counter[tuple[str, ...]] = Counter()
    for sentence in sentences():
        words = [EDGE, EDGE, *words_in(sentence), EDGE]
        counts.update(zip(words, words[1:], words[2:], strict=False))
    lexicon = sorted({triple[2] for triple in counts})
    number = {word: at for at, word in enumerate(lexicon)}
    triples = sorted(counts)
    np.savez_compressed(
        PHRASES,
        words=np.frombuffer(" ".join(lexicon).encode(), np.uint8),
        triples=np.array([[number[word] for word in triple] for triple in triples], np.uint16).T.copy(),
        # A phrase that is drawn a hundred times is not a hundred times as likely at a real table.
        weights=np.array([min(255, round(counts[triple] ** 0.6)) for triple in triples], np.uint8),
    )


if __name__ == "__main__":
    main()
