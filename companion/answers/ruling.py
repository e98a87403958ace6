"""From a question's meanings to its answer: each is worked out, and there is a verdict only where they agree."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from companion.answers.binding import left_over
from companion.answers.evaluation import answer_to
from companion.answers.follow_ups import FOLLOWING, follow
from companion.answers.intents import intents
from companion.answers.meanings import Meaning, Parse
from companion.answers.parsing import parse
from companion.answers.reply import Answer, Choice
from companion.answers.rules import Topic
from companion.answers.situation import Situation
from companion.game import Game

#: The probability that a verdict needs. A lower bar gains right answers, and some that are beside the point.
SURE_OF_VERDICT = 0.6
#: The probability that a topic needs for its rule to be quoted. It can be lower, since that rules on nothing.
SURE_OF_TOPIC = 0.35
#: What is left of a reading about the position when there is no game, and of one that leaves a slot over.
WITHOUT_A_GAME = 0.04
LEAVING_A_SLOT = 0.2
#: Readings that are worked out, and how many of them "Not what I meant" offers.
MOST_READINGS = 6
MOST_OTHERS = 3

_UNSURE = Answer("", Topic.OFF_TOPIC, None, "I'm not sure what you are asking.", sure=False)


def answer(question: str, game: Game | Situation | None = None, previous: Answer | None = None) -> Answer:
    """Answers any text, from any thread. A follow-up such as "why?" follows from `previous`."""
    table = game if isinstance(game, Situation) else Situation(game)
    return settle(parse(question, table.names), table, previous)


def settle(parsed: Parse, table: Situation, previous: Answer | None = None) -> Answer:
    """All of answering that comes after the model. Several questions get a line each."""
    replies = []
    for meanings in parsed.parts:
        followed = follow(meanings[0], table, previous) if meanings[0].intent in FOLLOWING else None
        replies.append(previous := followed or _weighed(meanings, table))
    first = next((reply for reply in replies if reply.asks), replies[0])
    restated = [reply.understood for reply in replies if reply.understood]
    whole = " And ".join(restated) if len(restated) == len(replies) else None
    return replace(
        first,
        question=parsed.question,
        understood=whole,
        verdict=first.verdict if whole and len({reply.verdict for reply in replies}) == 1 else None,
        text="\n".join(dict.fromkeys(reply.text for reply in replies)),
        spaces=tuple(dict.fromkeys(space for reply in replies for space in reply.spaces)),
        private=parsed.secret or any(reply.private for reply in replies),
        sure=all(reply.sure for reply in replies),
        about_position=any(reply.about_position for reply in replies),
    )


def _weighed(meanings: Sequence[Meaning], table: Situation) -> Answer:
    if not (readings := _readings(meanings, table)):
        return _UNSURE

    def support(reply: Answer, key: Callable[[Answer], object]) -> float:
        return sum(weight for weight, other in readings if key(other) == key(reply))

    best = max(readings, key=lambda each: (support(each[1], lambda it: (it.topic, it.verdict, it.asks)), each[0]))[1]
    on_topic = support(best, lambda it: it.topic) >= SURE_OF_TOPIC
    sure = on_topic and (best.verdict is None or support(best, lambda it: it.verdict) >= SURE_OF_VERDICT)
    offered = {it.understood: it.meaning for it in (best, *(reply for _, reply in readings))}
    if sure:
        del offered[best.understood]
    others = tuple(Choice(label, meaning) for label, meaning in offered.items() if label and meaning)[:MOST_OTHERS]
    if sure or best.asks:
        return replace(best, others=others)
    # What isn't understood may be about a hand.
    private = any(it.private for _, it in readings)
    unsure = replace(best, text=f"{_UNSURE.text} {best.text}") if on_topic else _UNSURE
    return replace(unsure, verdict=None, understood=None, sure=False, private=private, others=others)


def _readings(meanings: Sequence[Meaning], table: Situation) -> list[tuple[float, Answer]]:
    """The likeliest meanings' answers, each with its probability at this table."""
    shares = [
        it.probability * (1 if (table.game and table.game.sides) or intents()[it.intent].ruling else WITHOUT_A_GAME)
        for it in meanings
    ]
    total = sum(shares) + max(0.0, 1 - sum(it.probability for it in meanings)) * max(shares)
    likeliest = sorted(zip(shares, meanings, strict=True), key=lambda each: -each[0])[:MOST_READINGS]
    return [
        (share / total * (LEAVING_A_SLOT if reply.query and left_over(meaning, reply.query) else 1), reply)
        for share, meaning in likeliest
        if (reply := answer_to(meaning, table))
    ]
