"""Keeps the stories that are still possible, and tells the match what the cheapest of them agree on."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from companion.game import Space
from companion.table.match.apply import apply
from companion.table.match.commands import CallFoul, ClearFoul, Command, Revise
from companion.table.match.events import Corrected, Doubted, Event, Mishap, Placed, Removed, Warned, letter
from companion.table.match.state import Match
from companion.table.match.transitions import UNTIMED, Outcome
from companion.table.tracking import costs, rivals
from companion.table.tracking.changes import Change, Changes
from companion.table.tracking.doubts import Doubt, find_doubt
from companion.table.tracking.search import cheapest, explain
from companion.table.tracking.story import WAITING, Step, Story, Why
from vision.reading import HIDDEN, OPEN

#: Seconds for which stories of like cost may disagree, before the likeliest is told or the players are asked.
_PATIENCE = 2.0
#: What may yet turn out to be a move. After a restart or a player's command, it is explained afresh.
_UNDECIDED = (*WAITING, Why.AFTER_WIN)


class Narrator:
    def __init__(self, match: Match, camera: Changes) -> None:
        self._camera, self._match, self._came_back = camera, match, camera.came_back
        self.doubt: Doubt | None = None
        #: Whether the players have been told to put chips back, and have not finished.
        self.mending = False
        #: Since when something has waited to be told, and to be asked.
        self._held = self._doubted = math.inf
        #: The story that the match holds.
        self.told = self.begin(Story.of(match, camera.seen))
        self._adopt(match, self.told)

    @property
    def best(self) -> Story:
        return min(self._stories, key=self._cost)

    def begin(self, story: Story) -> Story:
        """Forgets every other story."""
        self._stories = [story, *rivals.reordered(story)]
        return story

    def keep_up(self, match: Match) -> None:
        """What players have done to the game outranks every story."""
        before = self._match
        if match.game is not before.game or match.settings.side_count != before.settings.side_count:
            self.take_word(match, ())
        self._match = match

    def take_word(self, match: Match, spaces: Iterable[Space]) -> None:
        camera, told, chips = self._camera, self.told, match.game.chips
        camera.rewind(self.board)
        for space in {*spaces, *(space for space, _ in chips.items() ^ told.game.chips.items())}:
            camera.vouch(space, chips.get(space))
        story = Story.of(match, camera.seen)
        kept = {at: end for at, end in told.loose.items() if at in story.loose and end.why is Why.KNOCKED}
        debts = told.debts if match.game.moves == told.game.moves else ()
        debts = tuple(debt._replace(spaces=debt.spaces.difference(spaces)) for debt in debts)
        story = replace(story, loose={**story.loose, **kept}, debts=tuple(debt for debt in debts if debt.spaces))
        self.doubt, self.mending = None, self.mending and bool(kept)
        self._adopt(match, self.begin(story))

    def answer(self, match: Match, *, yes: bool) -> Outcome:
        assert self.doubt
        story, self.doubt = self.doubt.yes if yes else self.doubt.no, None
        entries = tuple(replace(entry, guessed=False) for entry in story.log.entries)
        doubted = {at for other in self._stories for at in other.loose.keys() ^ story.loose.keys()}
        loose = {at: replace(end, why=Why.OVERRULED) if at in doubted else end for at, end in story.loose.items()}
        self._stories = [replace(story, log=replace(story.log, entries=entries), loose=loose)]
        return self.tell(match, self._stories[0])

    def hear(self, match: Match, batch: Sequence[Change]) -> Outcome:
        """Call it for every sight, since stories change their cost as time passes."""
        camera, stories = self._camera, self._stories
        if camera.came_back != self._came_back:  # A chip and the Jack that took it leave no trace.
            self._came_back = camera.came_back
            stories = [replace(story, log=story.log.opened()) for story in stories]
        if batch:
            best = min(stories, key=self._cost)
            others = (*rivals.reseated(best, match.settings), *rivals.left_as_it_lay(best, self._cost(best)))
            stories = explain([*stories, *others], batch, camera.age)
            stories = cheapest([*stories, *rivals.reordered(stories[0])], camera.age)
        if any(story.debts for story in stories):
            unread = {*camera.hidden, *(change.space for change in camera.pending)}
            stories = [story.having_read_all_but(unread) for story in stories]
        self._stories = stories
        return self._decide(match)

    def tell(self, match: Match, story: Story) -> Outcome:
        """Brings the match into line with a story."""
        before, events = self.told, list[Event]()
        commands: list[Command] = [ClearFoul(foul.space) for foul in before.fouls if foul not in story.fouls]
        commands += [Revise(story.log)] if story.log is not before.log else []
        commands += [CallFoul(foul) for foul in story.fouls if foul not in before.fouls]
        for command in commands:
            match, more = apply(match, command)
            events += more
        self._adopt(match, story)
        return Outcome(match, (*_explained(events, story.steps), *self._upsets(before, story)))

    def _cost(self, story: Story) -> float:
        return story.cost_at(self._camera.age)

    def _decide(self, match: Match) -> Outcome:
        told, clock, outcome = self.told, self._camera.clock, Outcome(match)
        priced = sorted(((self._cost(story), story) for story in self._stories), key=lambda pair: pair[0])
        alike = [story for cost, story in priced if cost < priced[0][0] + costs.NEAR]
        chosen = min(alike, key=lambda story: len(story.grave ^ told.grave))
        if chosen is not told:
            self._held = min(self._held, clock)
            news = chosen.claims ^ told.claims
            # A move that is owed may be about to show, and is better told first.
            agreed = all(news <= it.claims ^ told.claims for it in alike) and len(chosen.debts) <= len(told.debts)
            # A chip that is slid across the board may pause where it would make a Sequence.
            last = chosen.steps[-1].change if chosen.steps and chosen.grave - told.grave else None
            if (agreed and not (last and last.arm and self._camera.age(last) <= 0)) or clock - self._held >= _PATIENCE:
                outcome = self.tell(match, chosen)
        doubt, asked = find_doubt(chosen, alike) if len(alike) > 1 else None, self.doubt
        self._held = math.inf if chosen is self.told else self._held
        self._doubted = min(self._doubted, clock) if doubt else math.inf
        self.doubt = doubt if clock - self._doubted >= _PATIENCE else None
        if self.doubt and self.doubt != asked:
            self.board |= {at: letter(self.told.game.chips.get(at)) for at in self.doubt.spaces}
            rule = (self.doubt.yes.steps or self.doubt.no.steps)[-1].name
            question = Doubted(UNTIMED, self.doubt.message, self.doubt.spaces, rule=rule)
            return Outcome(outcome.match, (*outcome.events, question))
        return outcome

    def _adopt(self, match: Match, story: Story) -> None:
        chips, self._match, self.told = story.game.chips, match, story
        #: The board that the match accounts for.
        self.board = {
            at: state if state == HIDDEN else letter(chips.get(at)) for at, state in self._camera.seen.items()
        }
        self.board |= {at: end.state for at, end in story.loose.items() if end.why not in _UNDECIDED}

    def _upsets(self, before: Story, story: Story) -> Iterator[Mishap]:
        """What is worth saying though it changes nothing in the game."""
        knocked = {space: end for space, end in story.loose.items() if end.why is Why.KNOCKED}
        # Chips that are only being picked off may be the start of a sweep.
        strewn = any(end.state != OPEN or not end.change or end.change.handless for end in knocked.values())
        if strewn and not self.mending:
            jolted = any(end.change for end in knocked.values())
            said = "Some chips were knocked out of place." if jolted else "The board is not as this game was left."
            yield Mishap(UNTIMED, f"{said} The screen shows where each chip belongs.", tuple(knocked), rule="knocked")
        elif self.mending and not knocked and before.game.chips == story.game.chips:
            yield Mishap(UNTIMED, "All the chips are in their places.", (), rule="put_back")
        self.mending = bool(knocked) and (strewn or self.mending)
        for space, end in story.loose.items():
            if end.why is Why.FOREIGN and space not in before.loose and self._doubted == math.inf:
                yield Mishap(UNTIMED, f"The disc on {space.name} is nobody's chip.", (space,), rule="foreign_disc")


def _explained(events: Iterable[Event], steps: Sequence[Step]) -> Iterator[Event]:
    """Names each event's explanation, and puts one sentence in place of the corrections that it accounts for."""
    said, step = set[Step](), None
    for event in events:
        if isinstance(event, Placed | Removed):
            made = (it for it in steps if it.change and it.change.arrives == isinstance(event, Placed))
            step = next((it for it in reversed(list(made)) if event.space == it.spaces[0]), None)
        elif isinstance(event, Corrected | Warned):
            space = event.space if isinstance(event, Corrected) else event.foul.space
            step = next((it for it in reversed(steps) if space in it.spaces), None)
        if isinstance(event, Corrected) and step and step.sentence:
            if step not in said:
                said.add(step)
                yield Mishap(UNTIMED, step.sentence, step.spaces, rule=step.name)
            event = replace(event, explained=True, was=HIDDEN if step.name == "hidden_at_start" else event.was)
        yield replace(event, rule=step.name if step else None)
