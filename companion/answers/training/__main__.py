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
from companion.answers.intents import intents
from companion.answers.labels import Stance
from companion.answers.model import READER_FILE, WORDS_FILE, load_arrays
from companion.answers.rules import RULES_FOLDER
from companion.answers.spelling import Speller
from companion.answers.tidying import tidy
from companion.answers.training.bank import Phrasing, phrasings
from companion.answers.training.network import PRETRAINED, ReaderNetwork
from companion.answers.training.questions import Asker
from companion.answers.training.tuning import Tuner


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=20, help="each takes about 80 seconds on one core")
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
    asker = Asker(options.seed, Speller(lexicon, vocabulary))
    labels = sorted({(line.intent, stance) for line in bank for _, stance in line.kind.ways} | _turned())
    network = ReaderNetwork(labels, {line.intent: line.family for line in bank}, [by_piece[piece] for piece in pieces])
    if options.resume:
        network.resume(load_arrays(options.resume / READER_FILE))
    options.out.mkdir(exist_ok=True)
    np.savez_compressed(options.out / WORDS_FILE, allow_pickle=False, pieces=_text(pieces), **network.word_arrays())
    texts = {"lexicon": _text(lexicon), "labels": _text(map(" ".join, labels))}

    def save() -> None:
        partial = options.out / f"partial-{READER_FILE}"
        np.savez_compressed(partial, allow_pickle=False, **texts, **network.reader_arrays())
        partial.replace(options.out / READER_FILE)

    tuner = Tuner(network, bank, asker, vocabulary)
    tuner.fit_heads()
    tuner.train(options.rounds, save)


def _turned() -> set[tuple[str, Stance]]:
    """Any question that takes yes or no may be put the other way round, if the intent can be restated so."""
    both_ways = (Stance.YES, Stance.NO, Stance.FITS, Stance.MISFITS)
    return {(name, stance) for name, intent in intents().items() for stance in both_ways if stance in intent.templates}


def _lexicon(bank: Sequence[Phrasing]) -> list[str]:
    """The words of the phrasings, commonest first."""
    asker = Asker(0, typos=False)
    lines = [line for line in bank if line.intent != "foreign" for _ in range(round(line.weight**2))]
    counts = Counter(word for line in lines for word in " ".join(asker.ask(line).words).split())
    restated = (it.text for intent in intents().values() for each in intent.templates.values() for it in each)
    counts.update(set(tidy(" ".join(restated)).split()))
    return [word for word, _ in counts.most_common() if word.isalpha()]


def _text(lines: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


if __name__ == "__main__":
    main()
