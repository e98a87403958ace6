"""What the model tells of a question besides its intent: which way round it asks, and what each mention is for."""

from enum import StrEnum, auto


class Stance(StrEnum):
    """What a question wants of its intent."""

    #: A rule is put the true way round, or the false way.
    YES = auto()
    NO = auto()
    #: Yes if the slots, or the board, bear it out.
    FITS = auto()
    #: The same, asked the other way round.
    MISFITS = auto()
    COUNT = auto()
    #: An explanation, with no verdict.
    OPEN = auto()

    @property
    def opposite(self) -> "Stance":
        pairs = {Stance.YES: Stance.NO, Stance.FITS: Stance.MISFITS}
        return (pairs | {second: first for first, second in pairs.items()}).get(self, self)


class SlotRole(StrEnum):
    """The slot that a number or a party fills. Its value marks one in the phrasings, as in "can {P} play"."""

    NOTHING = "-"
    PLAYERS = "P"
    JOINING = "+"
    TEAMS = "T"
    SIZE = "S"
    CARDS = "C"
    CHIPS = "K"
    SEQUENCES = "Q"
    #: A guess at the intent's own number, as in "are there 104 cards".
    COUNT = "N"
    LEAVING = "L"
    RANK = "R"
    #: The second of two numbers that are compared.
    VERSUS = "V"
    WHO = "W"
    WHOM = "O"
    #: As in "I'm green".
    ASKER = "I"


#: The roles that each kind of word can have. A plain word has one if it names somebody whom the table doesn't know.
ROLES = {
    "number": tuple(SlotRole)[:-3],
    "party": (SlotRole.NOTHING, SlotRole.WHO, SlotRole.WHOM, SlotRole.ASKER),
    "": (SlotRole.NOTHING, SlotRole.WHO, SlotRole.WHOM),
}
#: The roles that several words of one question can have.
REPEATED = (SlotRole.NOTHING, SlotRole.SIZE, SlotRole.JOINING, SlotRole.VERSUS)
