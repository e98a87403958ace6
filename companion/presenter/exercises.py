"""The lesson's steps. The learner plays blue, and the real rules judge each tap."""

from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cache

from companion.game import CORNERS, FIVES, HAND_SIZES, Card, Chips, Colour, Game, Place, Remove, Space
from companion.presenter import drawings
from companion.presenter.blocks import Drawing

LEARNER = Colour.BLUE
_NOT_FIVE = "That doesn’t make five in a line."
_LONGER = "Six in a line is still one Sequence. A second may share only one chip with the first."


class Mistake(Exception):
    """A tap that doesn't do the task. The message says why, and `spaces` are those to point at."""

    def __init__(self, why: str, spaces: tuple[Space, ...] = ()) -> None:
        super().__init__(why)
        self.spaces = spaces


@dataclass(frozen=True)
class Exercise:
    title: str
    text: str
    #: What to do, and what is said once it is done. A step with no task is only read.
    task: str = ""
    praise: str = ""
    _: KW_ONLY
    #: The position on show. None for a step without a board.
    chips: Chips | None = None
    cards: tuple[Drawing, ...] = ()
    #: Whether it offers the switch for a first game.
    first_game: bool = False


@dataclass(frozen=True, kw_only=True)
class Move(Exercise):
    """The learner taps a space."""

    #: The card that is played, if it limits the spaces.
    card: Card | None = None
    takes: bool = False
    must_score: bool = False

    def play(self, space: Space) -> Game:
        """The game after that move. Raises `Mistake`."""
        game = Game(start=self.chips)
        owner = game.chips.get(space)
        if space.is_corner:
            raise Mistake("A corner never holds a chip. It already counts for everyone.")
        if self.takes:
            if owner in (None, LEARNER):
                raise Mistake("That chip is your own." if owner else "There is no chip there to take.")
            if space in game.locked:
                raise Mistake("That chip is in a finished Sequence, so it is safe. Take another.")
            game.push(Remove(LEARNER, space))
        elif self.card and space.card != self.card:
            raise Mistake(f"That is {space.name}. Your card is lit now.", self.card.spaces)
        elif owner:
            raise Mistake("That space is covered. A chip needs an open one.")
        elif not game.push(Place(LEARNER, space)) and self.must_score:
            wanted = tuple(threat.space for threat in Game(start=self.chips).threats(LEARNER))
            held = {at for at, side in game.chips.items() if side is LEARNER}.union(CORNERS)
            longer = any(space in five and held.issuperset(five) for five in FIVES)
            raise Mistake(f"{_LONGER if longer else _NOT_FIVE} Try where it is lit.", wanted)
        return game


@dataclass(frozen=True, kw_only=True)
class Choose(Exercise):
    """The learner taps one of the `cards`, or else one of the `seats`."""

    seats: tuple[tuple[str, Colour], ...] = ()
    #: What is wrong with each wrong choice, by its place.
    mistakes: dict[int, Mistake] = field(default_factory=dict)
    #: What the right choice points at.
    spaces: tuple[Space, ...] = ()


@cache
def steps() -> tuple[Exercise, ...]:
    """The aim and the set-up, then the sheet's own order: the turn, the corners, the Jacks."""
    return (
        Move(
            "The aim",
            "Five of your chips in a straight line make a Sequence: across, down or diagonally. You are blue.",
            "Tap the space that makes five.",
            "That is a Sequence! With two sides, the first to make two wins. With three sides, one is enough.",
            chips=_chips(blue="C3 D4 F6 G7", green="B2 H4 H5 C8"),
            must_score=True,
        ),
        _teams(),
        _dealing(),
        Move(
            "Your turn",
            "Lay a card face up on your own pile, put a chip on its space, and draw a new card. "
            "Each card is on the board twice.",
            "You play the 5 of clubs. Tap one of its spaces.",
            "Now draw a card. Once the next player has moved and drawn, it is too late.",
            chips=_chips(green="G6"),
            cards=(drawings.card(Card.parse("5C")),),
            card=Card.parse("5C"),
        ),
        Move(
            "Corners are free",
            "A corner counts as everybody’s chip, so a line through one needs only four of yours.",
            "Finish the line through the corner.",
            "Four chips and the corner. Green can still use that very corner too.",
            chips=_chips(blue="B1 C1 E1", green="A2 A3 F5"),
            must_score=True,
        ),
        Choose(
            "Two kinds of Jack",
            "Jacks aren’t on the board. Look at the face: some Jacks show two eyes, and some only one.",
            "Tap the two-eyed Jack.",
            "Two eyes add a chip. One eye takes a chip away.",
            cards=(replace(drawings.jack(1), caption="This one"), replace(drawings.jack(2), caption="That one")),
            mistakes={0: Mistake("That Jack looks to the side, so he shows only one eye.")},
        ),
        Move(
            "Two eyes: add a chip",
            "A two-eyed Jack is wild. Green needs just one more chip, so you might block it.",
            "Tap any open space.",
            "Any open space will do. Then you draw, as after any card.",
            chips=_chips(blue="D7 E7 B3", green="C5 D5 F5 G5"),
            cards=(drawings.jack(2),),
        ),
        Move(
            "One eye: take a chip",
            "A one-eyed Jack takes an opponent’s chip off the board, but never from a finished Sequence.",
            "Take a green chip.",
            "That was your whole turn. You don’t put your own chip there.",
            chips=_chips(blue="B3 C3 H3", green="C5 D5 E5 F5 G5 D7 E7 F7"),
            cards=(drawings.jack(1),),
            takes=True,
        ),
        _dead_card(),
        Move(
            "Winning",
            "Your second Sequence may share one chip with your first, and no more than one.",
            "Make your second Sequence.",
            "Two Sequences: you win!",
            chips=_chips(blue="C5 D5 E5 F5 G5 E3 E4 E7", green="B8 C8 D8 H2 H3 I6 G9"),
            must_score=True,
        ),
        Exercise(
            "Table talk",
            "Teammates may not coach each other. If one warns another off a move, everyone on that team picks a card "
            "from their own hand and loses it. Beginners find that harsh, so you may leave this penalty out of "
            "a first game, and add it once everyone understands dead cards.",
            first_game=True,
        ),
        Exercise("You are ready", "Play a card, put down a chip, and draw. When a rule comes up, tap Ask."),
    )


def _teams() -> Choose:
    seats = tuple(("You" if seat == 0 else f"Seat {seat + 1}", tuple(Colour)[seat % 2]) for seat in range(6))
    opponent = Mistake("That player is green. Teammates share a colour.")
    return Choose(
        "Teams",
        "Two or three people play for themselves. Four or more play in equal teams, each with one colour.",
        "Tap one of your teammates.",
        "Two teams sit alternately. With three teams, every third seat is a teammate.",
        seats=seats,
        mistakes={0: Mistake("That is you."), 1: opponent, 3: opponent, 5: opponent},
    )


def _dealing() -> Choose:
    sizes = ", ".join(f"{players} players get {HAND_SIZES[players]}" for players in (2, 3, 4, 6))
    return Choose(
        "Dealing",
        "Everyone draws a card from the deck, and the lowest card deals. Jokers stay in the box.",
        "Three players drew these cards. Tap the card of the one who deals.",
        f"All get the same number of cards: {sizes}. The player on the dealer’s left starts, and turns go clockwise.",
        cards=tuple(drawings.card(Card.parse(code)) for code in ("AS", "9H", "3C")),
        mistakes={0: Mistake("Aces are high, so that is the highest."), 1: Mistake("There is a lower card.")},
    )


def _dead_card() -> Choose:
    chips = _chips(blue="B2 F6 H1", green="D4 G7")
    game, hand = Game(start=chips), [Card.parse(code) for code in ("QH", "5C", "8S")]
    return Choose(
        "Dead cards",
        "A card is dead when both its spaces are covered.",
        "Which of your cards is dead?",
        "On your turn, say so, discard it and draw another. Then play as usual. You get one such swap a turn.",
        chips=chips,
        cards=tuple(map(drawings.card, hand)),
        mistakes={
            place: Mistake(f"The {card.name} still has an open space.", game.open_spaces(card))
            for place, card in enumerate(hand)
            if not game.is_dead(card)
        },
        spaces=next(card.spaces for card in hand if game.is_dead(card)),
    )


def _chips(**codes: str) -> Chips:
    return {Space.parse(code): Colour(colour) for colour, spaces in codes.items() for code in spaces.split()}
