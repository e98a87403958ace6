"""What can be said to the app as well as asked. Only a whole sentence from the list counts, so no question is one."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

from companion.answers.mentions import words_of
from companion.answers.tidying import tidy
from companion.game import Card
from companion.table import Player

#: Each (a/b) is a choice. WHO is a player or a side, and CARD a card.
SENTENCES = {
    "yes": "(yes/yeah/yep/correct/that is right/yes it is/yes it was/yes they did/yes he did/yes she did)",
    "no": "(no/nope/that is wrong/no it is not/no it was not/no they did not/no he did not/no she did not)",
    "undo": "(undo/undo that/undo it/undo that move/undo the last move/undo my move/take that back/take it back)",
    "redo": "(redo/redo that/redo it/redo the move)",
    "take_back": "(that was/it was/that is/it is) (a/just a/only a) (take back/takeback)",
    "camera": "(the/) camera (is/was) (right/correct)",
    "game": "(the app is right/the game is right/the game is correct/the camera is wrong)",
    "forgot": "WHO (forgot to/has forgotten to/did not) (draw/draw a card/pick up/take a card)",
    "talked": "WHO (talked/was table talking)",
    "skip": "(skip/skip turn/skip the turn/skip this turn)",
    "dealt": "(WHO dealt/WHO has dealt/WHO is the dealer/WHO was the dealer)",
    "chip": "WHO (played/played on/is on/has a chip on/put a chip on) (the/) CARD",
    "quiet": "(be quiet/quiet/shut up/hush/stop talking)",
    "speak": "(speak up/you can talk/you can talk again/talk again)",
    "enough": "(stop/that is enough/thanks/thank you/never mind/cancel/nothing)",
    "deaf": "(stop listening/turn off the microphone/turn the microphone off)",
    "card": "(the/on the/it was the/) CARD",
    "who": "(WHO/WHO did/it was WHO)",
}
#: How much of a name's spelling must be heard, from 0 to 1.
LIKENESS = 0.6

_CHOICE = re.compile(r"\(([^()]*)\)")
_POLITE = re.compile(r"^(?:(?:please|ok|okay|oh|um|uh|just) )+| please$")
#: Words that are never a misheard name.
_NOBODY = re.compile(r"\b(?:i|we|you|he|she|it|they|who|what|how|why|if|so|some\w+|any\w+|no\w*body|has|did|is|was)\b")


class Order(NamedTuple):
    kind: str
    #: Several, where a side was named.
    players: tuple[Player, ...] = ()
    card: Card | None = None


def sentences(template: str) -> Iterator[str]:
    if choice := _CHOICE.search(template):
        for each in choice[1].split("/"):
            yield from sentences(template.replace(choice[0], each, 1))
    else:
        yield " ".join(template.split())


def read_order(said: str, players: Sequence[Player]) -> Order | None:
    text = _POLITE.sub("", tidy(said))
    for kind, pattern in _patterns():
        if not (found := pattern.fullmatch(text)):
            continue
        who, place = (found.groupdict().get(slot) for slot in ("who", "card"))
        named, card = _named(who, players) if who else (), _card(place) if place else None
        if bool(who) == bool(named) and bool(place) == bool(card):
            return Order(kind, named, card)
    return None


@cache
def _patterns() -> list[tuple[str, re.Pattern[str]]]:
    return [
        (kind, re.compile(re.sub(r"slot(\w+)", r"(?P<\1>.+)", tidy(re.sub("WHO|CARD", r"slot\g<0>", sentence)))))
        for kind, template in SENTENCES.items()
        for sentence in sentences(template)
    ]


def _named(said: str, players: Sequence[Player]) -> tuple[Player, ...]:
    """Nobody, where two sound as alike."""
    called: dict[str, set[Player]] = {}
    for player in players:
        label = tidy(player.label)
        for name in (label, player.colour.value, *tidy(player.name).split()[:1]):
            called.setdefault(name, set()).add(player)
    if said not in called:
        likeness = {
            name: SequenceMatcher(None, said, name).ratio() for name in called if name.count(" ") == said.count(" ")
        }
        near = [name for name, share in likeness.items() if share >= max(LIKENESS, max(likeness.values()) - 0.1)]
        if _NOBODY.search(said) or len({frozenset(called[name]) for name in near}) != 1:
            return ()
        said = near[0]
    return tuple(sorted(called[said], key=lambda player: player.seat))


def _card(said: str) -> Card | None:
    word, *rest = words_of(said)
    return Card.parse(word.value) if word.kind == "place" and not rest and not word.value.startswith("at ") else None
