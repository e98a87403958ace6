"""Whether a line on the board counts as a Sequence, and why not."""

from companion.answers.asking import Asking
from companion.answers.claims import Finding
from companion.answers.reply import listed
from companion.game import FIVES, Colour, Game, Place, Sequence, Space


def judge_line(game: Game, asking: Asking) -> Finding:
    """The line meant is the fullest one through the cards named, or else through the side's latest chip."""
    colours = [colour for colour in asking.wording.colours if colour in game.sides]
    if not colours and asking.asker and {"my", "our", "i", "we"}.intersection(asking.wording.words):
        colours = [asking.asker]
    places = asking.wording.places or _latest_chip(game, colours or list(game.sides))
    fives = [five for five in FIVES if all(set(five).intersection(place) for place in places)]
    if not fives:
        return Finding("Those cards don't lie within five spaces of each other on any straight line.", holds=False)
    counted = {*game.sequences, *(Sequence(run.colour, five) for run in game.open_runs for five in run.fives)}
    lines = [Sequence(colour, five) for colour in colours or game.sides for five in fives]
    lines = [line for line in lines if _chips(game, line)]
    if not lines:
        return Finding("There are no chips on that line yet. Name a card that it runs through.")
    line = max(lines, key=lambda line: (line in counted, -len(_lacking(game, line)), -len(_blocked(game, line))))
    whose = f"{line.colour.capitalize()}'s line from {line.spaces[0].name} to {line.spaces[-1].name}"
    if line in counted:
        corner = ", with the corner as its fifth chip" if line.corner else ""
        return Finding(f"{whose} is a Sequence{corner}.", holds=True, spaces=line.spaces)
    if not _lacking(game, line):
        text = f"{whose} has more than one space in common with a Sequence that already counts, and one is the limit."
        return Finding(text, holds=False, spaces=line.spaces)
    return _unfinished(game, line)


def _unfinished(game: Game, line: Sequence) -> Finding:
    """Says what is there and what is in the way. Pointing out the open spaces would be coaching."""
    chips, blocked = _chips(game, line), _blocked(game, line)
    needed = "four that it needs with the corner" if line.corner else "five that it needs"
    text = f"{line.colour.capitalize()}'s line has only {len(chips)} of the {needed}."
    if blocked:
        text += f" It is blocked by {listed(f'{game.chips[space]} on {space.name}' for space in blocked)}."
    return Finding(text, holds=False, spaces=(*chips, *blocked))


def _latest_chip(game: Game, colours: list[Colour]) -> tuple[tuple[Space, ...], ...]:
    for move in reversed(game.moves):
        if isinstance(move, Place) and move.colour in colours and game.chips.get(move.space) == move.colour:
            return ((move.space,),)
    return ()


def _chips(game: Game, line: Sequence) -> list[Space]:
    return [space for space in line.spaces if game.chips.get(space) == line.colour]


def _lacking(game: Game, line: Sequence) -> list[Space]:
    return [space for space in line.spaces if game.chips.get(space) != line.colour and not space.is_corner]


def _blocked(game: Game, line: Sequence) -> list[Space]:
    return [space for space in _lacking(game, line) if space in game.chips]
