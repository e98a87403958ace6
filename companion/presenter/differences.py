"""Where the camera and the game disagree, and where the camera can't tell."""

from collections import Counter
from collections.abc import Collection, Mapping

from companion.game import Colour, Space, counted
from companion.table import CameraState, Cause, Difference, TableView

#: What is wrong with "{spaces}", and what would mend it.
_CAUSES = {
    Cause.OUT_OF_VIEW: "The camera's picture leaves out {spaces}. Move the tablet back",
    Cause.TOO_SMALL: "The camera is too far from {spaces}. Raise the tablet",
    Cause.COVERED: "Something covers {spaces}. Move it",
    Cause.GLARE: "Glare hides {spaces}. Shade the board",
    Cause.UNCLEAR: "The camera can't tell what is on {spaces}. Centre any chip there",
}


def holding(colour: Colour | None) -> str:
    return f"a {colour} chip" if colour else "no chip"


def disagreement(difference: Difference) -> str:
    return (
        f"The camera sees {holding(difference.camera)} on {difference.space.name}, "
        f"but the app has {holding(difference.game)} there."
    )


def stakes(difference: Difference) -> str | None:
    """What the camera's word would do to the score, if anything."""
    side = difference.sequence
    if side is None and not difference.wins:
        return None
    if side is None or side is difference.camera:
        outcome = "has won" if difference.wins else "has a Sequence that isn't scored"
    else:
        outcome = "has not won" if difference.wins else "has one Sequence fewer"
    return f"If the camera is right, {side or difference.camera} {outcome}."


def where_they_belong(misplaced: Collection[Difference]) -> str:
    """The next chip to put right. The board lights the places of all."""
    empty = [each for each in misplaced if each.game]
    if not empty:
        return f"Take the chip off {min(each.space for each in misplaced).name}."
    more = f" The board shows {counted(len(empty) - 1, 'other')}." if len(empty) > 1 else ""
    return f"A {empty[0].game} chip belongs on {empty[0].space.name}.{more}"


def missed(side: Colour) -> str:
    return f"{side.capitalize()}'s move may have been missed."


def caveat(view: TableView, spaces: Collection[Space]) -> str | None:
    """Why an answer about the game, which points at `spaces`, may not be true of the real board."""
    status, differing = view.camera_status, [each for each in view.differs if not each.foul]
    if unread := [space for space in spaces if space in status.unreadable]:
        return f"The camera can't read {unread[0].name}, so check it on the board."
    if view.doubt:
        return f"That depends on a question that is still open: {view.doubt.message}"
    if differing:
        return disagreement(weightiest([each for each in differing if each.space in spaces] or differing))
    if status.live and status.state is CameraState.LOST:
        return "The camera can't see the board, so the latest moves may be missing."
    return missed(view.missed) if view.missed else None


def weightiest(differences: Collection[Difference]) -> Difference:
    return max(differences, key=lambda each: (each.wins, bool(each.sequence)))


def unreadable(causes: Mapping[Space, Cause]) -> str:
    """The commonest cause, its remedy, and the request for a tap."""
    ((cause, _),) = Counter(causes.values()).most_common(1)
    if len(causes) == 1:
        (space,) = causes
        return f"{_CAUSES[cause].format(spaces=space.name)}, or tap the space and say what is there."
    spaces = f"the {len(causes)} spaces marked “?”"
    return f"{_CAUSES[cause].format(spaces=spaces)}, or tap a space and say what is there."
