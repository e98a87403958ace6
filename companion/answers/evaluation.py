"""Answers one meaning. The restated question, the verdict and the statement all come from the same query."""

from dataclasses import replace

from companion.answers.binding import WhichSide, bind
from companion.answers.intents import intents
from companion.answers.labels import Stance
from companion.answers.meanings import Meaning
from companion.answers.position import EVALUATORS, look_up
from companion.answers.query import Finding, Query
from companion.answers.reply import Answer, Choice, Verdict
from companion.answers.rules import Topic, rule_for
from companion.answers.situation import Situation
from companion.answers.sums import work_out
from companion.game import Card, Game

#: A question under one of these rules may tell what its asker holds.
_SECRET = (Topic.JACKS, Topic.ONE_EYED_JACK, Topic.TWO_EYED_JACK, Topic.DEAD_CARD)
#: With a game on the table, a rule of this topic is followed by what this intent finds.
_APPLIED = {
    Topic.ONE_EYED_JACK: "locked_list",
    Topic.LOCKED_SEQUENCE: "locked_list",
    Topic.DEAD_CARD: "dead_list",
    Topic.CORNERS: "corner_used",
    Topic.WINNING: "score",
}


def answer_to(meaning: Meaning, table: Situation) -> Answer | None:
    """None if the meaning lacks a slot that it needs."""
    intent, sides = intents()[meaning.intent], table.game.sides if table.game else ()
    page = Topic(intent.nearest or intent.topic)
    private = page in _SECRET or "place" in meaning.slots
    blank = Answer("", intent.topic, None, "", rule=rule_for(page), private=private, meaning=meaning)
    if not (intent.ruling or sides):
        return replace(blank, text=f"There is no game on the table yet. {blank.rule.text if blank.rule else ''}")
    try:
        query = bind(meaning, table)
    except WhichSide as unknown:
        choices = (Choice(it.capitalize(), meaning.with_slots(**{unknown.slot: it.value}), side=it) for it in sides)
        text = "Which side are you?" if unknown.slot == "asker" else "Which side do you mean?"
        return replace(blank, text=text, asks="side", choices=tuple(choices), awaits=unknown.slot)
    if query is None:
        return None
    finding, looked = _find(query, table)
    reply = replace(blank, text=finding.text, spaces=tuple(dict.fromkeys(finding.spaces)), about_position=looked)
    if finding.asks:
        choices = (Choice(label, meaning.at(space), (space,)) for label, space in finding.options)
        return replace(reply, asks=finding.asks, choices=tuple(choices), awaits="place")
    return replace(reply, verdict=_verdict(query.stance, finding), understood=query.restated(table), query=query)


def find_card(card: Card, game: Game | None = None) -> Answer:
    """Lights a card's two spaces and says which are open. Always private, since the card is in someone's hand."""
    reply = answer_to(Meaning("find", Stance.OPEN, 1.0, {"place": str(card)}), Situation(game))
    assert reply and reply.understood
    return replace(reply, question=reply.understood)


def _find(query: Query, table: Situation) -> tuple[Finding, bool]:
    """The finding, and whether the game was looked at for it."""
    intent, game = query.intent, table.game
    if game and game.sides and query.name in EVALUATORS:
        return look_up(query, table, game), True
    finding = work_out(query, table)
    if intent.nearest and (rule := rule_for(Topic(intent.nearest))):
        return replace(finding, text=f"{finding.text} Agree on it at the table.\nThe nearest rule: {rule.text}"), False
    if intent.topic is Topic.TABLE_TALK and not table.table_talk_penalty:
        return replace(finding, text=f"{finding.text}\nIn this game the penalty is switched off."), False
    if game and game.chips and intent.topic in _APPLIED:
        here = look_up(Query(_APPLIED[intent.topic], Stance.OPEN), table, game)
        return replace(finding, text=f"{finding.text}\n{here.text}", spaces=here.spaces), True
    return finding, False


def _verdict(stance: Stance, finding: Finding) -> Verdict:
    holds = True if stance in (Stance.YES, Stance.NO) else finding.holds
    if stance is Stance.COUNT:
        return finding.count
    if stance is Stance.OPEN or holds is None:
        return None
    return "yes" if holds == (stance in (Stance.YES, Stance.FITS)) else "no"
