"""Answers from the rules sheet: weighs what a question may mean, and rules only when the meanings agree."""

from collections import defaultdict
from dataclasses import dataclass, replace

from companion.answers.asking import Asking
from companion.answers.beliefs import is_contradicted
from companion.answers.bounds import within_bounds
from companion.answers.checks import depends_on_the_board, ignores_a_number, is_grounded, is_two_faced, names_this_game
from companion.answers.claims import Claim, Finding, Stance, claims
from companion.answers.comparisons import compared
from companion.answers.moments import suggestions
from companion.answers.position import facts_about, is_about_the_table
from companion.answers.reader import Meaning, Reader
from companion.answers.reply import MOST_FOLLOW_UPS, Answer, Verdict, with_verdict
from companion.answers.rules import Topic, rule_for
from companion.answers.situation import Situation
from companion.answers.sums import work_out
from companion.answers.wording import Wording

#: The probability that a verdict needs. A lower bar gains a few right answers, and as many false ones.
SURE_OF_VERDICT = 0.7
#: The probability that a reply without a verdict needs. It can be lower, since such a reply rules on nothing.
SURE_OF_TOPIC = 0.4
#: The share of its probability that a contradicted reading keeps. Enough that a sure one stops its opposite too.
CONTRADICTED = 0.2


@dataclass(frozen=True)
class _Outcome:
    """Where one meaning leads."""

    claim: Claim
    probability: float
    finding: Finding
    verdict: Verdict


def consult(question: str, wording: Wording, table: Situation, reader: Reader) -> Answer:
    meanings, numbers = reader.read(wording)
    asking = Asking(wording, numbers, table.game, table.head_count)
    outcomes = _checked([_follow(meaning, asking) for meaning in meanings], wording)
    by_topic: dict[Topic, float] = defaultdict(float)
    by_verdict: dict[Verdict, float] = defaultdict(float)
    by_both: dict[tuple[Topic, Verdict], float] = defaultdict(float)
    for outcome in outcomes:
        by_topic[outcome.claim.topic] += outcome.probability
        by_verdict[outcome.verdict] += outcome.probability
        by_both[outcome.claim.topic, outcome.verdict] += outcome.probability
    best = max(outcomes, key=lambda outcome: by_both[outcome.claim.topic, outcome.verdict])
    claim = best.claim
    if is_about_the_table(claim) or (table.game and depends_on_the_board(claim, best.verdict, wording, table.game)):
        return _facts_only(question, claim, wording, table)
    rule = rule_for(claim.nearest or claim.topic)
    knows_topic = by_topic[claim.topic] >= SURE_OF_TOPIC
    sure = knows_topic and (best.verdict is None or by_verdict[best.verdict] >= SURE_OF_VERDICT)
    if table.game and names_this_game(wording) and (not sure or claim.topic is Topic.OFF_TOPIC):
        return _facts_only(question, claims()["table_where" if wording.cards else "table_score"], wording, table)
    if sure:
        text, offers = _wording_of(best), rule.questions if rule else suggestions(table.game)
        offers = tuple(offer for offer in offers if offer != claim.question)
    else:
        text = "I'm not sure enough to rule on that." if knows_topic else "I'm not sure what you are asking."
        text += f" The nearest rule: {rule.text}" if rule else ""
        offers = (*(each.claim.question for each in outcomes if each.claim.question), *suggestions(table.game))
    if claim.topic is Topic.TABLE_TALK and not table.table_talk_penalty:
        text += " In this game the penalty is switched off."
    follow_ups = tuple(dict.fromkeys(offers))[:MOST_FOLLOW_UPS]
    return Answer(question, claim.topic, best.verdict if sure else None, text, rule, follow_ups=follow_ups, sure=sure)


def _follow(meaning: Meaning, asking: Asking) -> _Outcome:
    claim = meaning.claim
    finding = work_out(claim, asking)
    verdict: Verdict = None
    match meaning.stance:
        case Stance.YES | Stance.NO:
            verdict = "yes" if meaning.stance is Stance.YES else "no"
        case Stance.FITS | Stance.MISFITS if finding.holds is not None:
            verdict = "yes" if finding.holds == (meaning.stance is Stance.FITS) else "no"
        case Stance.COUNT:
            verdict = finding.count
    if meaning.stance in (Stance.YES, Stance.NO) and ignores_a_number(claim, asking.wording):
        verdict = None
    verdict = within_bounds(claim, meaning.stance, finding, verdict, asking.wording)
    verdict = compared(claim, verdict, asking.wording)
    if isinstance(verdict, str) and is_two_faced(asking.wording):
        verdict = None
    if not is_grounded(claim, verdict, asking.wording):
        verdict, finding = None, Finding(claim.otherwise or finding.text)
    return _Outcome(claim, meaning.probability, finding, verdict)


def _checked(outcomes: list[_Outcome], wording: Wording) -> list[_Outcome]:
    """A verdict that a known belief contradicts is dropped, and most of its probability goes to the others."""
    checked = [
        replace(each, verdict=None, probability=each.probability * CONTRADICTED)
        if is_contradicted(each.claim.topic, each.verdict, wording)
        else each
        for each in outcomes
    ]
    lost = sum(each.probability for each in outcomes) - sum(each.probability for each in checked)
    return [replace(each, probability=each.probability / (1 - lost)) for each in checked]


def _facts_only(question: str, claim: Claim, wording: Wording, table: Situation) -> Answer:
    """No look at the board understood the whole question, so there is no verdict."""
    finding, rule = facts_about(claim, wording, table), rule_for(claim.topic)
    text = finding.text if is_about_the_table(claim) or finding.asks else f"{finding.text} {claim.ruling}"
    return Answer(
        question,
        claim.topic,
        None,
        text,
        rule,
        finding.spaces,
        finding.private,
        () if finding.asks else suggestions(table.game)[:MOST_FOLLOW_UPS],
        sure=table.game is None or claim.topic is Topic.NOT_COVERED,
        asks=finding.asks,
        choices=finding.choices,
        about_position=table.game is not None,
    )


def _wording_of(outcome: _Outcome) -> str:
    """The ruling first, and the rule behind it second."""
    text, nearest = outcome.finding.text, outcome.claim.nearest
    if nearest and (rule := rule_for(nearest)):
        return f"{text} Agree on it at the table. The nearest rule: {rule.text}"
    return with_verdict(outcome.verdict, text)
