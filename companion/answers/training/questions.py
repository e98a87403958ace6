"""Draws training questions from the phrasings: framed, reworded, given their slots and mistyped."""

import random
import re
from dataclasses import dataclass

from companion.answers.labels import SlotRole, Stance
from companion.answers.mentions import ANY_NAME, Word, words_of
from companion.answers.polarity import straighten
from companion.answers.spelling import Speller
from companion.answers.tidying import NUMBER_WORDS, tidy
from companion.answers.training import frames
from companion.answers.training.bank import Phrasing
from companion.answers.training.grammar import agree, declared, denied, inverted, told

#: The numbers that people put in each role, the likelier ones repeated.
_NUMBERS: dict[SlotRole, tuple[int, ...]] = {
    SlotRole.PLAYERS: (*range(2, 13), *range(2, 13), 2, 2, 3, 3, 4, 6, 1, 13, 14, 15, 16, 20),
    SlotRole.JOINING: (1, 2, 2, 3, 4, 5),
    SlotRole.LEAVING: (1, 1, 1, 2, 2, 3),
    SlotRole.TEAMS: (2, 2, 2, 3, 3, 3, 4, 4, 5, 6),
    SlotRole.SIZE: (1, 2, 2, 2, 3, 3, 4, 5, 6),
    SlotRole.CARDS: (3, 4, 5, 6, 7, 7, 8),
    SlotRole.CHIPS: (3, 3, 4, 4, 4, 5, 5, 6, 6, 7, 8, 9, 9, 10, 2, 1),
    SlotRole.SEQUENCES: (1, 1, 1, 2, 2, 2, 3),
    SlotRole.COUNT: (1, 1, 2, 2, 2, 3, 4),
    SlotRole.VERSUS: (0, 1, 2, 3, 4, 6, 8),
}
_SPELLED = {value: word for word, value in NUMBER_WORDS.items()}
_SYNONYM = re.compile(rf"(?<![\w{{-])(?:{'|'.join(sorted(frames.SYNONYMS, key=len, reverse=True))})(?![\w'}}-])")
_CHOICE = re.compile(r"\(([^()]*)\)")
#: A role, then the kind of party, or a number, a number to stay near, or the very word.
_SLOT = re.compile(r"\{([A-Z+])(?:([cnp])|=(\d+)|(\d+)|:(\w+))?\}")
_PARTIES = {"W": SlotRole.WHO, "O": SlotRole.WHOM, "I": SlotRole.ASKER, "X": SlotRole.NOTHING, "Y": SlotRole.NOTHING}
#: Each slot passes through tidying as a player's name, which carries its place in this list.
_MARKS = [f"zz{letter}" for letter in "abcdefghijkl"]
_KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"
_DENIES = re.compile(r"n't\b|\b(?:not|no|never|nobody|nothing|cant|dont|doesnt|isnt|arent)\b")
_ABOUT_HEADS = ("players", "teams_seating", "hand_size", "colours", "turn_order", "off_topic", "conversation")
_HEADS = re.compile(r"\{[PTS]|\b(?:teams?|players?|people|of us|me and|partner|teammates?|sides)\b")
#: These are no number unless a slot says so.
_IDLE = ("one", "jack", "first", "second", "third", "fourth", "fifth", "both", "pair")
_SMALL_WORDS = ("the", "a", "an", "my", "of")


@dataclass(frozen=True)
class Example:
    """A question as the model sees it. `roles` goes by a word's place among the words."""

    words: tuple[str, ...]
    intent: str
    stance: Stance
    roles: dict[int, SlotRole]


class Asker:
    """Asks a phrasing in a new way each time."""

    def __init__(self, seed: int, speller: Speller | None = None, *, typos: bool = True) -> None:
        self._random = random.Random(seed)
        self._speller = speller
        self._typos = typos

    def say(self, phrasing: Phrasing) -> str:
        """As someone would speak it."""
        text, _, slots = self._draft(phrasing)
        for mark, (_, said) in zip(_MARKS, slots, strict=False):
            text = text.replace(mark, said)
        return text

    def _draft(self, phrasing: Phrasing) -> tuple[str, Stance, list[tuple[SlotRole, str]]]:
        """With one of `_MARKS` for each slot."""
        text, stance = self._frame(phrasing)
        text = self._pad(self._choose(_SYNONYM.sub(self._reword, text)), stance, phrasing)
        text = self._choose(re.sub(r"\{([a-z_]+|B)\}", lambda slot: frames.FILLS[slot[1]], text))
        slots: list[tuple[SlotRole, str]] = []

        def mark(slot: re.Match[str]) -> str:
            role = _PARTIES.get(slot[1]) or SlotRole(slot[1])
            is_party = slot[1] in _PARTIES
            slots.append((role, self._choose(frames.FILLS[slot[2] or "party"]) if is_party else self._number(slot)))
            return _MARKS[len(slots) - 1]

        text = _SLOT.sub(mark, text)
        for at, (role, said) in enumerate(slots):
            text, said = agree(text, _MARKS[at], said)
            slots[at] = role, said
        return text, stance, slots

    def ask(self, phrasing: Phrasing) -> Example:
        text, stance, slots = self._draft(phrasing)
        text, turned = straighten(tidy(self._roughen(text), _MARKS[: len(slots)], self._speller))
        counts = bool(slots) or phrasing.about_the_table or stance in (Stance.FITS, Stance.MISFITS, Stance.COUNT)
        tagged: list[tuple[Word, SlotRole | None]] = []
        for word in words_of(text):
            if word.text == ANY_NAME and word.kind == "party":
                role, said = slots[int(word.value.rpartition("@")[2])]
                if said == "Sam" and role is not SlotRole.ASKER and self._chance(0.12):
                    tagged.append((Word(tidy(self._choose(frames.STRANGERS), (), self._speller)), role))
                else:
                    tagged += [
                        (each, role if each.kind else SlotRole.NOTHING) for each in words_of(tidy(said, [ANY_NAME]))
                    ]
            else:
                idle = (word.kind == "number" and counts) or (word.kind in ("party", "") and phrasing.about_the_table)
                tagged.append((word, SlotRole.NOTHING if idle or word.text in _IDLE else None))
        roles = {at: role for at, (_, role) in enumerate(tagged) if role}
        words = tuple(word.text for word, _ in tagged)
        return Example(words, phrasing.intent, stance.opposite if turned else stance, roles)

    def _chance(self, probability: float) -> bool:
        return self._random.random() < probability

    def _choose(self, text: str) -> str:
        while _CHOICE.search(text):
            text = _CHOICE.sub(lambda choice: self._random.choice(choice[1].split("/")), text)
        return text

    def _frame(self, phrasing: Phrasing) -> tuple[str, Stance]:
        frame_set, stance = self._random.choice(phrasing.kind.ways)
        text = self._choose(phrasing.text)
        if "~" in text:
            if text.startswith("{W} ~") and self._chance(0.1):
                told_of = text.replace("{W}", self._choose("(he/she)"), 1)
                frame = self._choose(self._random.choice(frames.OF_SOMEONE))
                return frame.replace("@", declared(told_of)).replace("%", inverted(told_of)), stance
            if self._chance(0.72) or stance is Stance.OPEN or _DENIES.search(text):
                return inverted(text), stance
            frame = self._choose(self._random.choice(frames.CHECKING))
            verb = text.partition("~")[2].split()[0]
            return frame.replace("%", verb).replace("!", denied(text)).replace("@", declared(text)), stance
        if frame_set is frames.AS_WRITTEN and stance not in (Stance.OPEN, Stance.COUNT) and self._chance(0.12):
            # Any plain question can be put as a statement with a tag.
            plain = r"(can|do|does|is|are|must) (I|we|you|(?:the|a|my) (?:\w+-eyed )?\w+) ([\w' {}=-]+)"
            if (asked := re.fullmatch(plain, text)) and not _DENIES.search(text):
                return f"{asked[2]} {asked[1]} {asked[3]} right", stance
        frame = self._random.choice([each for each in frame_set if each != frames.AGREED or not _DENIES.search(text)])
        if frame in frames.DID:
            text = told(text, self._random.choice(("he", "she")))
        frame = self._choose(frame)
        if re.search(r"\byou\b", frame):
            text = re.sub(r"\bI\b(?!')", "you", re.sub(r"\bmy\b", "your", text))
        return frame.replace("@", text), stance

    def _reword(self, found: re.Match[str]) -> str:
        return frames.SYNONYMS[found[0]] if self._chance(0.3) else found[0]

    def _pad(self, text: str, stance: Stance, phrasing: Phrasing) -> str:
        if phrasing.family == "conversation":
            return f"{self._choose('(ok/but/wait/hm/sorry/hey)')} {text}" if self._chance(0.15) else text
        if phrasing.about_the_table:
            if self._chance(0.15):
                text += f" {frames.JUST_NOW[0]}"
            if self._chance(0.2):
                text = f"{self._random.choice(frames.STORIES + frames.ASKERS)}. {text}"
            elif self._chance(0.04):
                text = f"{text}. {self._random.choice(frames.STORIES)}"
        elif self._chance(0.14):
            counts_heads = phrasing.family in _ABOUT_HEADS or _HEADS.search(text)
            scenes = frames.SCENES + frames.STORIES[:-1] + frames.COMPANY * (not counts_heads)
            text = f"{self._random.choice(scenes)}. {text}"
        if self._chance(0.13):
            # Most openers speak of the rules, and nobody uses those to ask about the board.
            text = f"{self._random.choice(frames.OPENERS[: 5 if phrasing.about_the_table else None])} {text}"
        if self._chance(0.08):
            takes_yes_or_no = stance not in (Stance.OPEN, Stance.COUNT)
            closers = frames.CLOSERS[: 2 if phrasing.about_the_table else None]
            text += " " + self._random.choice(closers + frames.YES_NO_CLOSERS * takes_yes_or_no)
        return self._choose(text)

    def _number(self, slot: re.Match[str]) -> str:
        if slot[5]:
            return slot[5]
        if slot[3]:
            number = int(slot[3])
        elif slot[4]:
            near = int(slot[4])
            number = max(1, near + self._random.choice((0, 0, -1, 1, -2, 2, near // 2, -near // 2)))
        else:
            number = self._random.choice(_NUMBERS[SlotRole(slot[1])])
        return _SPELLED[number] if number in _SPELLED and self._chance(0.8 if number == 1 else 0.6) else str(number)

    def _roughen(self, text: str) -> str:
        """As typed in a hurry, or dictated."""
        words = text.split()
        if self._chance(0.08):
            words = [word for word in words if word not in _SMALL_WORDS or self._chance(0.3)] or words
        if self._chance(0.07) and len(words) > 2:
            gaps = [at for at in range(1, len(words)) if "of" not in words[at - 1 : at + 1]]
            words.insert(self._random.choice([*gaps, len(words)]), self._random.choice(frames.FILLERS))
        if self._typos and self._chance(0.12):
            words = [self._mistype(word) if word.isalpha() and self._chance(0.15) else word for word in words]
        return " ".join(words)

    def _mistype(self, word: str) -> str:
        if len(word) < 4 or word in NUMBER_WORDS or word.startswith("zz"):
            return word
        at = self._random.randrange(1, len(word) - 1)
        beside = _KEYBOARD[_KEYBOARD.find(word[at]) - 1].strip()
        middle = self._random.choice(
            (word[at + 1], word[at + 1] + word[at], word[at] + word[at : at + 2], beside + word[at + 1])
        )
        return word[:at] + middle + word[at + 2 :]
