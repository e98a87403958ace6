"""Questions that people are likely to have just now."""

from collections.abc import Iterator

from companion.answers.rules import rule_for_warning
from companion.game import CORNERS, Game, Place, Remove

#: Questions. More would not fit above a tablet's keyboard.
MOST_SUGGESTIONS = 4


def suggestions(game: Game | None = None, *, warning: str | None = None) -> tuple[str, ...]:
    """Questions to offer for a tap, the most fitting first. `warning` is the code of a warning on show."""
    rule = rule_for_warning(warning) if warning else None
    questions = [*(rule.questions if rule else ()), *_for_the_moment(game)]
    return tuple(dict.fromkeys(questions))[:MOST_SUGGESTIONS]


def _for_the_moment(game: Game | None) -> Iterator[str]:
    """Goes only by what everyone has seen happen, so that a suggestion is never a hint."""
    if game is None or not (game.chips or game.moves):
        yield from ("How many cards do we each get?", "Who goes first?", "What do I do on my turn?")
        yield "How many Sequences do we need to win?"
        return
    if game.winner:
        yield from ("Does the game end as soon as someone wins?", "What is the score?", "Who used the corner?")
    match game.moves[-1:]:
        case [Remove()]:
            yield from ("What does a one-eyed Jack do?", "Can I put my chip where I just removed one?")
            yield "Can a one-eyed Jack take a chip from a Sequence?"
        case [Place(space=space)]:
            if any(space in run.spaces for run in game.open_runs):
                yield from ("Which five count in a longer run?", "Is six in a row two Sequences?")
            for sequence in game.sequences_since(game.at(len(game.moves) - 1)):
                if sequence.corner:
                    yield "Can both sides use the same corner?"
                yield from ("Can my two Sequences share a chip?", "Can a completed Sequence be broken?")
            if space.card and game.is_dead(space.card):
                yield from ("What is a dead card?", "Do I still play after swapping a dead card?")
            if any(space.distance(corner) == 1 for corner in CORNERS):
                yield "How do the corners work?"
    yield from (
        "Whose turn is it?",
        "Does that line count?",
        "What do the Jacks do?",
        "What if I forget to draw a card?",
    )
