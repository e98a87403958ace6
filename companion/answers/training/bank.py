"""Reads the phrasings in the folder beside this file.

Each stands under its intent and kind, in both directions where a question has two:

    [dead_then_play]
    yes:
      do I still (play/get to place a chip) after swapping a dead card
    no:
      does it cost me a go to bin a dead card

- `yes`, `no`, `count`, `open`: Whole questions, with that answer. `open` has no verdict.
- `fits`, `misfits`: Questions answered yes (or no) if the numbers or the board bear the intent out.
- `can`, `cant`, `must`, `neednt`: Actions, put into frames such as "am I allowed to…". The first two are also retold
  as stories.
- `true`, `false`, `holds`, `fails`: Statements, put into frames such as "my brother says…". The last two depend on
  numbers.
- `unsaid`, `unsaid_action`: A statement or an action on which the rules are silent.

- `(a/b)`: A choice.
- `{W} ~has won`: A statement that is also asked as a question, which opens with the verb after `~`.
- `{card}`, `{area}`, `{who}` and the rest of `FILLS` in `frames.py`: Filled in.
- `{W}`, `{O}`, `{I}`, `{X}`: The party asked about, the other one, the asker, and one who doesn't matter. `{Wc}` is a
  colour, and `{Wn}` a name.
- `{P}`, `{T}`, `{N}` and the rest of `SlotRole` in `labels.py`: A number in that role. `{N=2}` fixes it, `{N5}`
  keeps it near 5, and `{N:both}` gives its word.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from companion.answers.labels import Stance
from companion.answers.training import frames
from companion.answers.training.frames import Frames


@dataclass(frozen=True)
class PhrasingKind:
    """How to make questions of a line. Each way is a set of frames, with the stance of a question so framed."""

    ways: tuple[tuple[Frames, Stance], ...]
    #: Questions drawn for each one of a plain line, since a framed line can be asked in many more ways.
    weight: float = 1.0


def _both_ways(plain: Frames, turned: Frames, stance: Stance) -> tuple[tuple[Frames, Stance], ...]:
    return (plain, stance), (plain, stance), (turned, stance.opposite)


KINDS = {stance.value: PhrasingKind(((frames.AS_WRITTEN, stance),)) for stance in Stance} | {
    "can": PhrasingKind((*_both_ways(frames.MAY_I, frames.MAY_I_NOT, Stance.YES), (frames.DID, Stance.YES)), 2),
    "cant": PhrasingKind((*_both_ways(frames.MAY_I, frames.MAY_I_NOT, Stance.NO), (frames.DID, Stance.NO)), 2),
    "must": PhrasingKind(_both_ways(frames.MUST_I, frames.NEED_I_NOT, Stance.YES), 2),
    "neednt": PhrasingKind(_both_ways(frames.MUST_I, frames.NEED_I_NOT, Stance.NO), 2),
    "true": PhrasingKind(((frames.IS_IT_SO, Stance.YES),), 1.3),
    "false": PhrasingKind(((frames.IS_IT_SO, Stance.NO),), 1.3),
    "holds": PhrasingKind(((frames.IS_IT_SO, Stance.FITS),), 1.3),
    "fails": PhrasingKind(((frames.IS_IT_SO, Stance.MISFITS),), 1.3),
    "unsaid": PhrasingKind(((frames.IS_IT_SO, Stance.OPEN),)),
    "unsaid_action": PhrasingKind(((frames.MAY_I + frames.MAY_I_NOT + frames.MUST_I + frames.DID, Stance.OPEN),), 1.6),
}


@dataclass(frozen=True)
class Phrasing:
    #: The file's name. The intents of one file are learnt as kin.
    family: str
    intent: str
    kind: PhrasingKind
    text: str

    @property
    def weight(self) -> float:
        """Its share of the questions drawn. A line with choices or slots has more to teach."""
        return self.kind.weight * (1 + 0.12 * min(self.text.count("/") + 3 * self.text.count("{"), 14))

    @property
    def about_the_table(self) -> bool:
        return self.family.startswith("position_")


def phrasings() -> Iterator[Phrasing]:
    """Raises ValueError, naming the line, for an unknown kind."""
    for path in sorted((Path(__file__).parent / "phrasings").glob("*.txt")):
        intent, kind = "", KINDS["open"]
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            if line.startswith(" ") and intent:
                yield Phrasing(path.stem, intent, kind, line.strip())
            elif line.startswith("["):
                intent = line.strip("[]")
            elif line.removesuffix(":") in KINDS:
                kind = KINDS[line.removesuffix(":")]
            elif line:
                raise ValueError(f"{path.name}, line {number}: {line!r} is no intent, kind or indented phrasing")
