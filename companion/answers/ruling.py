"""From what was typed to its answer: each question in it goes to the board if it can, and otherwise to the sheet."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from companion.answers.claims import Finding
from companion.answers.languages import is_foreign
from companion.answers.moments import suggestions
from companion.answers.names import mark_names
from companion.answers.parts import MOST_PARTS, follow_up, is_follow_up, split_questions
from companion.answers.position import look_up
from companion.answers.privacy import gives_away_a_hand
from companion.answers.reader import Reader, shipped_reader
from companion.answers.reply import MOST_FOLLOW_UPS, Answer, Verdict, with_verdict
from companion.answers.rules import Topic, rule_for
from companion.answers.sheet import consult
from companion.answers.situation import Seat, Situation
from companion.answers.wording import Wording, fold
from companion.game import Colour, Game, Space

#: Characters.
MAX_QUESTION = 500


def warm_up() -> None:
    """Loads the model and the vocabulary, which the first answer would otherwise wait for."""
    answer("Whose turn is it? Do diagonals count?", Game())


def answer(
    question: str,
    game: Game | None = None,
    *,
    players: int | None = None,
    seats: Sequence[Seat] = (),
    to_play: int | Colour | None = None,
    movers: Sequence[int | None] = (),
    asker: int | Colour | None = None,
    pointed: Sequence[Space] = (),
    names: Mapping[Colour, str] | None = None,
    teaching: bool = False,
    table_talk_penalty: bool = True,
) -> Answer:
    """Answers any text. The other arguments describe this table, as far as it is known.

    `seats` go clockwise. `to_play` and `asker`, whom "I" and "we" stand for, are each a seat's index or a side.
    `movers` has the seat that made each of the game's moves. `pointed` is what was tapped when the app asked which.
    `names` names whole sides, where the seats aren't known. Only `teaching` allows advice on where to play.
    """
    table = Situation(
        game,
        tuple(seats),
        to_play,
        tuple(movers),
        asker,
        tuple(pointed),
        players,
        names or {},
        teaching,
        table_talk_penalty,
    )
    question = question.strip()
    if len(question) > MAX_QUESTION:
        text = f"That question is too long. Please ask it in {MAX_QUESTION} characters or fewer."
        return Answer(question[:MAX_QUESTION], Topic.OFF_TOPIC, None, text, sure=False)
    if not any(sign.isalnum() for sign in question):
        return _not_read(question, "Ask a question about the rules, such as “Do diagonals count?”", game)
    reader = shipped_reader()
    marked = mark_names(fold(question), [fold(name) for name, _ in table.known_by_name], reader.speller.is_word)
    parts = split_questions(marked)
    wordings = _wordings(parts[:MOST_PARTS], reader)
    if not wordings or is_foreign(marked, reader.speller):
        return _not_read(question, "I can read questions only in English.", game)
    whole = _joined([_answer_one(question, wording, table, reader) for wording in wordings])
    if len(parts) > MOST_PARTS:
        return replace(whole, verdict=None, text=f"{whole.text}\nPlease ask the rest separately.")
    return whole


def _not_read(question: str, text: str, game: Game | None) -> Answer:
    return Answer(question, Topic.OFF_TOPIC, None, text, follow_ups=suggestions(game)[:MOST_FOLLOW_UPS], sure=False)


def _wordings(parts: Sequence[str], reader: Reader) -> list[Wording]:
    wordings: list[Wording] = []
    for part in parts:
        wording = reader.tidy(part)
        if wordings and is_follow_up(part):
            wording = Wording(follow_up(wordings[-1].marked, wording.marked), wordings[-1].turned)
        wordings += [wording] if wording.words else []
    return wordings


def _answer_one(question: str, wording: Wording, table: Situation, reader: Reader) -> Answer:
    found = look_up(wording, table, table.game) if table.game else None
    reply = _from_the_board(question, *found) if found else consult(question, wording, table, reader)
    return replace(reply, private=reply.private or gives_away_a_hand(wording))


def _from_the_board(question: str, topic: Topic, verdict: Verdict, finding: Finding) -> Answer:
    rule = rule_for(topic)
    return Answer(
        question,
        topic,
        verdict,
        with_verdict(verdict, finding.text),
        rule,
        finding.spaces,
        finding.private,
        rule.questions[:MOST_FOLLOW_UPS] if rule and not finding.asks else (),
        asks=finding.asks,
        choices=finding.choices,
        about_position=True,
    )


def _joined(replies: Sequence[Answer]) -> Answer:
    """One line for each question. A single verdict stands for them all only if it is that of each."""
    first = next((reply for reply in replies if reply.topic is not Topic.OFF_TOPIC), replies[0])
    asking = next((reply for reply in replies if reply.asks), first)
    return replace(
        first,
        verdict=first.verdict if len({reply.verdict for reply in replies}) == 1 else None,
        text="\n".join(dict.fromkeys(reply.text for reply in replies)),
        spaces=tuple(dict.fromkeys(space for reply in replies for space in reply.spaces)),
        private=any(reply.private for reply in replies),
        sure=all(reply.sure for reply in replies),
        asks=asking.asks,
        choices=asking.choices,
        about_position=any(reply.about_position for reply in replies),
    )
