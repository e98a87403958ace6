"""From a question to its answer: weighs what it may mean, and rules only when the meanings agree."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from companion.answers.asking import Asking
from companion.answers.claims import Claim, Finding, Stance
from companion.answers.moments import suggestions
from companion.answers.position import LOOKS, look_up
from companion.answers.reader import Meaning, Reader, shipped_reader
from companion.answers.reply import Answer, Verdict
from companion.answers.rules import Topic, rule_for
from companion.answers.situation import Seat, Situation
from companion.answers.sums import work_out
from companion.answers.wording import NUMBER_WORDS
from companion.game import Colour, Game, Space

#: Characters.
MAX_QUESTION = 500
#: The probability that a verdict needs. A lower bar gains a few right answers, and as many false ones.
SURE_OF_VERDICT = 0.75
#: The probability that a reply without a verdict needs. It can be lower, since such a reply rules on nothing.
SURE_OF_TOPIC = 0.4
MOST_FOLLOW_UPS = 3

_SPELLED: dict[Verdict, str] = {value: word if value else "none" for word, value in NUMBER_WORDS.items()}
_IN_HAND = re.compile(
    r"\b(?:my|i have|i got|i hold|holding|i drew|i picked up|i just drew|i just got)\b(?: \w+){0,4}? "
    r"(?:jacks?|eyed|wild|dead|cards?|ace|king|queen)\b|\bmy hand\b"
)
#: These name a card only to point at a chip that everyone can see.
_ABOUT_CHIPS = ("table_take", "table_line")


@dataclass(frozen=True)
class _Outcome:
    """Where one meaning leads."""

    meaning: Meaning
    finding: Finding
    verdict: Verdict

    @property
    def claim(self) -> Claim:
        return self.meaning.claim


def warm_up() -> None:
    """Loads the model, which the first answer would otherwise wait for."""
    shipped_reader()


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

    `asker` is the side that "I" and "we" stand for, and `names` lets a question call a side by its name.
    Only `teaching` allows advice on where to play.
    """
    question = question.strip()
    if len(question) > MAX_QUESTION:
        text = f"That question is too long. Please ask it in {MAX_QUESTION} characters or fewer."
        return Answer(question[:MAX_QUESTION], Topic.OFF_TOPIC, None, text, sure=False)
    if not any(sign.isalnum() for sign in question):
        text = "Ask a question about the rules, such as “Do diagonals count?”"
        return Answer(question, Topic.OFF_TOPIC, None, text, follow_ups=suggestions(game)[:MOST_FOLLOW_UPS], sure=False)
    reader = shipped_reader()
    wording = reader.tidy(_with_colours(question, names or {}, reader))
    if not wording.words:
        text = "I can read questions only in English."
        return Answer(question, Topic.OFF_TOPIC, None, text, follow_ups=suggestions(game)[:MOST_FOLLOW_UPS], sure=False)
    table = Situation(game, tuple(seats), to_play, tuple(movers), asker, tuple(pointed), players)
    meanings, numbers = reader.read(wording)
    asking = Asking(wording, numbers, game, table.head_count, table.me.side if table.me else None, teaching)
    return _reply(question, [_follow(meaning, asking) for meaning in meanings], asking, table_talk_penalty)


def _with_colours(question: str, names: Mapping[Colour, str], reader: Reader) -> str:
    """A name that is also a word of the game, such as Jack, keeps its meaning in the game."""
    for colour, name in names.items():
        if name.strip() and not reader.speller.is_game_word(name.strip().lower()):
            question = re.sub(rf"(?<!\w){re.escape(name.strip())}(?!\w)", colour.value, question, flags=re.IGNORECASE)
    return question


def _follow(meaning: Meaning, asking: Asking) -> _Outcome:
    claim = meaning.claim
    finding = look_up(claim, asking) if claim.name in LOOKS else work_out(claim, asking)
    verdict: Verdict = None
    match meaning.stance:
        case Stance.YES | Stance.NO:
            verdict = "yes" if meaning.stance is Stance.YES else "no"
        case Stance.FITS | Stance.MISFITS if finding.holds is not None:
            verdict = "yes" if finding.holds == (meaning.stance is Stance.FITS) else "no"
        case Stance.COUNT:
            verdict = finding.count
    return _Outcome(meaning, finding, verdict)


def _reply(question: str, outcomes: list[_Outcome], asking: Asking, table_talk_penalty: bool) -> Answer:
    by_topic: dict[Topic, float] = defaultdict(float)
    by_verdict: dict[Verdict, float] = defaultdict(float)
    by_both: dict[tuple[Topic, Verdict], float] = defaultdict(float)
    for outcome in outcomes:
        by_topic[outcome.claim.topic] += outcome.meaning.probability
        by_verdict[outcome.verdict] += outcome.meaning.probability
        by_both[outcome.claim.topic, outcome.verdict] += outcome.meaning.probability
    best = max(outcomes, key=lambda outcome: by_both[outcome.claim.topic, outcome.verdict])
    claim = best.claim
    rule = rule_for(claim.nearest or claim.topic)
    knows_topic = by_topic[claim.topic] >= SURE_OF_TOPIC
    sure = knows_topic and (best.verdict is None or by_verdict[best.verdict] >= SURE_OF_VERDICT)
    if sure:
        text, offers = _wording_of(best), rule.questions if rule else suggestions(asking.game)
        offers = tuple(offer for offer in offers if offer != claim.question)
    else:
        text = "I'm not sure enough to rule on that." if knows_topic else "I'm not sure what you are asking."
        text += f" The nearest rule: {rule.text}" if rule else ""
        offers = (
            *(outcome.claim.question for outcome in outcomes if outcome.claim.question),
            *suggestions(asking.game),
        )
    if claim.topic is Topic.TABLE_TALK and not table_talk_penalty:
        text += " In this game the penalty is switched off."
    in_hand = bool(_IN_HAND.search(asking.wording.text)) or (
        bool(asking.wording.cards) and claim.name not in _ABOUT_CHIPS
    )
    return Answer(
        question,
        claim.topic,
        best.verdict if sure else None,
        text,
        rule,
        best.finding.spaces if sure else (),
        private=in_hand,
        follow_ups=tuple(dict.fromkeys(offers))[:MOST_FOLLOW_UPS],
        sure=sure,
        about_position=claim.name in LOOKS and asking.game is not None,
    )


def _wording_of(outcome: _Outcome) -> str:
    """The ruling first, and the rule behind it second."""
    text, nearest = outcome.finding.text, outcome.claim.nearest
    if outcome.verdict is not None:
        return f"{_SPELLED.get(outcome.verdict, str(outcome.verdict)).capitalize()}. {text}"
    if nearest and (rule := rule_for(nearest)):
        return f"{text} Agree on it at the table. The nearest rule: {rule.text}"
    return text
