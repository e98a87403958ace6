"""Carries out spoken orders and replies, asks aloud what would otherwise wait for a tap, and says each change back."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from companion.game import Card, Colour, Space
from companion.presenter import differences, words
from companion.presenter.orders import Order
from companion.table import Difference, Player, Refused, Table, TableView, ThirdSide


class Prompt(NamedTuple):
    """A question from the app. `text` is empty where the announcer has put it already."""

    text: str
    about: object
    #: The orders that answer it.
    replies: tuple[str, ...]


def prompt(view: TableView) -> Prompt | None:
    """The most pressing."""
    if view.doubt:
        return Prompt("", view.doubt, ("yes", "no"))
    if misplaced := [each for each in view.differs if each.misplaced]:
        return Prompt(differences.where_they_belong(misplaced[:1]), None, ())
    if difference := _difference(view):
        text = f"{differences.disagreement(difference)} Is the camera right?"
        return Prompt(text, None, ("yes", "no", "camera", "game"))
    if view.missed and view.camera_status.unreadable:
        return Prompt(f"Which card did {view.missed} play?", len(view.moves), ("card", "chip"))
    if view.settings.players and view.settings.dealer is None and not (view.chips or view.moves or view.clearing):
        return Prompt("Who dealt?", view.game_key, ("who", "dealt"))
    return None


class Obeying:
    def __init__(self, table: Table) -> None:
        self._table = table
        #: The dealer before a spoken one, and the revision since. The game's own undo knows nothing of dealers.
        self._dealer: tuple[int | None, int] | None = None

    def obey(self, order: Order) -> str | None:
        """Gives what to say back, or None for what makes sense only as a reply, and is none. Raises `Refused`."""
        table, view = self._table, self._table.view()
        asked = prompt(view)
        if order.kind in ("yes", "no", "who", "card") and not (asked and order.kind in asked.replies):
            return None
        match order.kind:
            case "yes" | "no" if view.doubt:
                return self._changing(f"That is a {order.kind}.", lambda: table.settle_doubt(yes=order.kind == "yes"))
            case "yes" | "no" | "camera" | "game":
                if not (difference := _difference(view)):
                    raise Refused("The camera and the app agree.")
                camera = order.kind in ("yes", "camera")
                lead = f"The {'camera' if camera else 'app'} is right."
                return self._changing(lead, lambda: table.settle(difference.space, camera=camera))
            case "undo" if self._dealer and self._dealer[1] == view.revision:
                table.configure(replace(view.settings, dealer=self._dealer[0]))
                return "I have undone who dealt."
            case "undo":
                return self._changing("Undone.", table.undo)
            case "redo":
                return self._changing("Redone.", table.redo)
            case "take_back":
                space = next((foul.space for foul in view.warnings if foul.can_take_back), None)
                return self._changing("It was a take-back.", lambda: table.take_back(space))
            case "skip":
                return self._changing(f"{words.who(view.turn or view.sides[0], view.player)} is skipped.", table.skip)
            case "forgot":
                table.forgot_draw(_one(order).seat)
                return ""  # The table announces penalties itself.
            case "talked":
                table.table_talk(_side(order))
                return ""
            case "who" | "dealt":
                table.configure(replace(view.settings, dealer=_one(order).seat))
                self._dealer, player = (view.settings.dealer, table.view().revision), table.view().player
                return f"{_one(order).label} dealt." + (f" {player.label} plays next." if player else "")
        assert order.card
        side, space = _side(order) if order.players else view.missed, _open_space(order.card, view)
        return self._changing("", lambda: table.correct(space, side))

    def _changing(self, lead: str, command: Callable[[], object]) -> str:
        before = self._table.view()
        try:
            command()
        except ThirdSide:
            raise Refused("That would bring in a third side, which needs a tap on the screen.") from None
        after = self._table.view()
        changed = sorted({space for space, _ in before.chips.items() ^ after.chips.items()})
        said = [f"There is now {differences.holding(after.chips.get(at))} on {at.name}." for at in changed[:2]]
        if changed[2:]:
            said.append("Other spaces have changed too.")
        if after.turn != before.turn and after.turn:
            said.append(f"It is {after.player.label if after.player else after.turn}'s turn.")
        return " ".join([lead, *said]).strip()


def _difference(view: TableView) -> Difference | None:
    unexplained = [each for each in view.differs if not each.foul]
    return differences.weightiest(unexplained) if unexplained else None


def _one(order: Order) -> Player:
    if len(order.players) > 1:
        raise Refused(f"That could be {' or '.join(player.label for player in order.players)}. Say which.")
    return order.players[0]


def _side(order: Order) -> Colour:
    return order.players[0].colour if len({it.colour for it in order.players}) == 1 else _one(order).colour


def _open_space(card: Card, view: TableView) -> Space:
    """Of a card's two spaces, one that the camera sees to be open can't be meant."""
    spaces = [space for space in card.spaces if space not in view.chips]
    unsure = [at for at in spaces if at in view.camera_status.unreadable or any(it.space == at for it in view.differs)]
    if len(spaces := unsure or spaces) != 1:
        raise Refused(f"The {card.name} has {'two open spaces, so please tap it' if spaces else 'no open space'}.")
    return spaces[0]
