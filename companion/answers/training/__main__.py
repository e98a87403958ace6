"""Trains the question reader on the phrasings, and writes its two files."""

import argparse
import random
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoTokenizer

from companion.answers.encoder import Vocabulary
from companion.answers.reader import READER_FILE, WORDS_FILE, load_arrays
from companion.answers.rules import RULES_FOLDER
from companion.answers.spelling import Speller
from companion.answers.training.bank import Phrasing, phrasings
from companion.answers.training.linear import fit_keywords
from companion.answers.training.network import PRETRAINED, Network
from companion.answers.training.questions import Asker
from companion.answers.training.tuning import Tuner

#: Questions drawn from a plain phrasing for the keyword model and the lexicon.
DRAWS = 6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20, help="each takes about a minute on one core")
    parser.add_argument("--resume", type=Path, metavar="FOLDER", help="carry on from the reader in this folder")
    parser.add_argument("--out", type=Path, default=RULES_FOLDER, metavar="FOLDER")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(options.seed)
    random.seed(options.seed)

    by_piece = AutoTokenizer.from_pretrained(PRETRAINED).get_vocab()
    pieces = [
        piece for piece in sorted(by_piece, key=by_piece.__getitem__) if piece.isascii() and "[unused" not in piece
    ]
    vocabulary, bank = Vocabulary(pieces), list(phrasings())
    lexicon = _lexicon(bank)
    asker = Asker(options.seed, Speller(lexicon, vocabulary).mend)
    examples = [asker.ask(line) for line in bank for _ in range(round(DRAWS * line.weight))]
    labels = sorted({(example.claim, example.stance) for example in examples})
    network = Network(labels, [by_piece[piece] for piece in pieces])
    targets = [labels.index((example.claim, example.stance)) for example in examples]
    keywords, keyword_arrays = fit_keywords([example.words for example in examples], targets, network.parts.numpy())

    tuner = Tuner(network, bank, asker, vocabulary)
    if options.resume:
        network.resume(load_arrays(options.resume / READER_FILE))
    else:
        tuner.start_from_centres()
    if options.rounds:
        tuner.train(options.rounds)

    names = (f"{claim} {stance}" for claim, stance in labels)
    texts = {"lexicon": _text(lexicon), "labels": _text(names), "keywords": _text(keywords)}
    options.out.mkdir(exist_ok=True)
    np.savez_compressed(options.out / WORDS_FILE, allow_pickle=False, pieces=_text(pieces), **network.word_arrays())
    np.savez_compressed(
        options.out / READER_FILE, allow_pickle=False, **texts, **keyword_arrays, **network.reader_arrays()
    )


def _lexicon(bank: Sequence[Phrasing]) -> list[str]:
    """The words of the phrasings, commonest first."""
    asker = Asker(0, typos=False)
    counts = Counter(word for phrasing in bank for _ in range(DRAWS) for word in asker.ask(phrasing).words)
    return [word for word, _ in counts.most_common() if word.isalpha()]


def _text(lines: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


if __name__ == "__main__":
    main()
