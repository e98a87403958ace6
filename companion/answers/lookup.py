"""Finding a card on the board."""

from companion.answers.reply import Answer
from companion.answers.rules import Topic, rule_for
from companion.game import Card, Game


def find_card(card: Card, game: Game | None = None) -> Answer:
    """Lights a card's two spaces and says which are open. Always private, since the card is in someone's hand."""
    topic = Topic.DEAD_CARD if game and game.is_dead(card) else Topic.CARD_SPACES
    question = f"Where can the {card.name} go?"
    return Answer(
        question,
        topic,
        None,
        whereabouts(card, game),
        rule_for(topic),
        card.spaces,
        private=True,
        about_position=game is not None,
    )


def whereabouts(card: Card, game: Game | None) -> str:
    """One or two sentences on where a card can go."""
    if not card.spaces:
        return "Jacks have no spaces. A two-eyed Jack takes any open space, and a one-eyed Jack removes a chip."
    first, second = card.spaces
    if game is None:
        return f"The {card.name} is on the board twice. Either space will do while it is open."
    match game.open_spaces(card):
        case []:
            return f"The {card.name} is dead: both its spaces are covered. You may swap it on your turn."
        case [free]:
            owner = game.chips[second if free == first else first]
            return f"The {card.name} has one open space. The other has a {owner} chip on it."
        case _:
            return f"Both spaces of the {card.name} are open."
