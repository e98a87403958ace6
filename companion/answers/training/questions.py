"""Draws training questions from the phrasings: framed, reworded, given numbers and mistyped."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass

from companion.answers.claims import Stance, claims
from companion.answers.quantities import Role
from companion.answers.rules import Topic
from companion.answers.training import frames
from companion.answers.training.bank import Phrasing
from companion.answers.training.stories import told
from companion.answers.wording import ANY_NAME, NUMBER_WORDS, number_of, tidy
from companion.game import CARDS, Colour

#: The numbers that people put in each role, the likelier ones repeated.
_NUMBERS: dict[Role, tuple[int, ...]] = {
    Role.PLAYERS: (*range(2, 13), *range(2, 13), 2, 2, 3, 3, 4, 6, 1, 13, 14, 15, 16, 20),
    Role.MORE_PLAYERS: (1, 2, 2, 3, 4, 5),
    Role.PLAYERS_LEAVING: (1, 1, 1, 2, 2, 3),
    Role.TEAMS: (2, 2, 2, 3, 3, 3, 4, 4, 5, 6),
    Role.TEAM_SIZE: (1, 2, 2, 2, 3, 3, 4, 5, 6),
    Role.CARDS: (3, 4, 5, 6, 7, 7, 8),
    Role.CHIPS: (3, 4, 4, 5, 5, 6, 6, 7, 8, 9, 9, 10),
    Role.SEQUENCES: (1, 1, 1, 2, 2, 2, 3),
}
_SPELLED = {value: word for word, value in NUMBER_WORDS.items()}
_SYNONYM = re.compile(rf"(?<![\w-])(?:{'|'.join(sorted(frames.SYNONYMS, key=len, reverse=True))})(?![\w'-])")
_CHOICE = re.compile(r"\(([^()]*)\)")
_SLOT = re.compile(r"\{([A-Z+])(?:=(\d+))?\}")
#: Carries a slot's role through tidying: slot 3 is written as the number 9003.
_FIRST_MARK = 9000
_KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"
_DENIES = re.compile(r"n't\b|\b(?:not|no|never|nobody|nothing|cant|dont|doesnt|isnt|arent)\b")
_ABOUT_HEADS = (Topic.PLAYERS, Topic.TEAMS_SEATING, Topic.HAND_SIZE, Topic.COLOURS, Topic.TURN_ORDER, Topic.OFF_TOPIC)
_HEADS = re.compile(r"\{[PTS]|\b(?:teams?|players?|people|of us|me and|partner|teammates?|sides)\b")
_SMALL_WORDS = ("the", "a", "an", "my", "of")


@dataclass(frozen=True)
class Example:
    """A question as the reader sees it. `roles` has one entry for each number, by its place among the words."""

    words: tuple[str, ...]
    claim: str
    stance: Stance
    roles: dict[int, Role]


class Asker:
    """Asks a phrasing in a new way each time."""

    def __init__(self, seed: int, mend: Callable[[str], str] = str, *, typos: bool = True) -> None:
        self._random = random.Random(seed)
        self._mend = mend
        self._typos = typos

    def ask(self, phrasing: Phrasing) -> Example:
        frame_set, stance = self._random.choice(phrasing.kind.ways)
        text = self._choose(phrasing.text)
        frame = self._random.choice([each for each in frame_set if each != frames.AGREED or not _DENIES.search(text)])
        if frame in frames.DID:
            text = told(text, self._random.choice(("he", "she")))
        frame = self._choose(frame)
        if re.search(r"\byou\b", frame):
            text = re.sub(r"\bI\b(?!')", "you", re.sub(r"\bmy\b", "your", text))
        text = self._choose(_SYNONYM.sub(self._reword, frame.replace("@", text)))
        slots: list[tuple[Role, int]] = []

        def mark(slot: re.Match[str]) -> str:
            role = Role(slot[1])
            slots.append((role, int(slot[2]) if slot[2] else self._number(role, phrasing.claim)))
            return str(_FIRST_MARK + len(slots) - 1)

        wording = tidy(self._roughen(_SLOT.sub(mark, self._fill(self._pad(text, stance, phrasing.claim)))), self._mend)
        words, roles = list(wording.words), {}
        for index, word in enumerate(words):
            if (number := number_of(word)) is None:
                continue
            if number >= _FIRST_MARK:
                roles[index], number = slots[number - _FIRST_MARK]
            elif slots or stance in (Stance.FITS, Stance.MISFITS, Stance.COUNT) or word == "one":
                roles[index] = Role.NOTHING
            if index + 1 == len(words) or words[index + 1] != "eyed":
                words[index] = self._write(number, word)
        return Example(tuple(words), phrasing.claim, stance.opposite if wording.turned else stance, roles)

    def _chance(self, probability: float) -> bool:
        return self._random.random() < probability

    def _choose(self, text: str) -> str:
        while _CHOICE.search(text):
            text = _CHOICE.sub(lambda choice: self._random.choice(choice[1].split("/")), text)
        return text

    def _reword(self, found: re.Match[str]) -> str:
        return frames.SYNONYMS[found[0]] if self._chance(0.3) else found[0]

    def _pad(self, text: str, stance: Stance, claim: str) -> str:
        if self._chance(0.12):
            counts_heads = claims()[claim].topic in _ABOUT_HEADS or _HEADS.search(text)
            text = f"{self._random.choice(frames.SCENES + frames.COMPANY * (not counts_heads))}. {text}"
        if self._chance(0.15):
            text = f"{self._random.choice(frames.OPENERS)}{self._random.choice((',', ''))} {text}"
        if self._chance(0.08):
            takes_yes_or_no = stance not in (Stance.OPEN, Stance.COUNT)
            text += " " + self._random.choice(frames.CLOSERS + frames.YES_NO_CLOSERS * takes_yes_or_no)
        return self._choose(text)

    def _fill(self, text: str) -> str:
        choices = {"who": frames.PEOPLE, "card": [card.name for card in CARDS], "colour": list(Colour)}
        choices["side"] = [*Colour, ANY_NAME, ANY_NAME]
        return re.sub(r"\{([a-z]+)\}", lambda slot: self._random.choice(choices[slot[1]]), text)

    def _number(self, role: Role, claim: str) -> int:
        if role is not Role.GUESS:
            return self._random.choice(_NUMBERS[role])
        true = claims()[claim].number or 0
        misses = (-2, -1, 1, 2) if true < 20 else (-52, -15, -4, 4, 15)
        return true if self._chance(0.5) else max(1, true + self._random.choice(misses))

    def _write(self, number: int, written: str) -> str:
        """In digits or letters. "One" is mostly no number, as in "that one", so it mostly stays."""
        if written == "one" and self._chance(0.9):
            return written
        return _SPELLED[number] if number in _SPELLED and self._chance(0.55) else str(number)

    def _roughen(self, text: str) -> str:
        """As typed in a hurry, or dictated."""
        if self._chance(0.4):
            text = re.sub(r"[.,?]", "", text)
        words = text.split()
        if self._chance(0.1):
            words = [word for word in words if word not in _SMALL_WORDS or self._chance(0.3)] or words
        if self._chance(0.12):
            words.insert(self._random.randint(1, len(words)), self._random.choice(frames.FILLERS))
        if self._typos and self._chance(0.15):
            words = [self._mistype(word) if word.isalpha() and self._chance(0.15) else word for word in words]
        return " ".join(words)

    def _mistype(self, word: str) -> str:
        if len(word) < 4 or word in NUMBER_WORDS:
            return word
        at = self._random.randrange(1, len(word) - 1)
        beside = _KEYBOARD[_KEYBOARD.find(word[at]) - 1].strip()
        middle = self._random.choice(
            (word[at + 1], word[at + 1] + word[at], word[at] + word[at : at + 2], beside + word[at + 1])
        )
        return word[:at] + middle + word[at + 2 :]
