"""Joins a history file with a store. Devices that have loaded each other's files hold the same, in whatever order."""

from collections import Counter
from collections.abc import Callable, Collection, Generator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from companion.game import counted
from companion.table.storage.copies import Copy, Deletion, is_deleted, revived, standing
from companion.table.storage.history_file import HistoryFile
from companion.table.storage.people import Identity
from companion.table.storage.rows import Rows

#: Games to a transaction. More would keep a move waiting, and fewer would spend the time on syncing the disk.
BATCH = 100

#: What a load can bring back: deleted games, and people as they were before a renaming, a merging or a forgetting.
Undoable = Literal["games", "people"]
Transaction = Callable[[Callable[[Rows], object]], object]


@dataclass(frozen=True)
class Imported:
    """What a load did, in numbers of games."""

    added: int = 0
    updated: int = 0
    known: int = 0
    damaged: int = 0
    #: Those added that went another way than a copy which is kept too.
    diverged: int = 0
    #: Those that two devices gave different players, of which one choice stands.
    disputed: int = 0
    #: Those left out because they were deleted here, and those taken out because they were deleted there.
    left_out: int = 0
    removed: int = 0
    #: The file's names of the people who have been renamed, merged or forgotten since: left so, or brought back.
    people_left_out: tuple[str, ...] = ()
    people_restored: tuple[str, ...] = ()
    #: The former names of those who were renamed, merged or forgotten there.
    people_changed: tuple[str, ...] = ()

    @property
    def sentence(self) -> str:
        counts = {"brought up to date": self.updated, "already here": self.known, "damaged and left out": self.damaged}
        parts = [f"{count} {what}" for what, count in counts.items() if count]
        return " ".join([", ".join([f"{counted(self.added, 'game')} added", *parts]) + ".", *self.remarks])

    @property
    def remarks(self) -> list[str]:
        """What the players should know besides the numbers."""
        games = {
            "Two devices played {} on in different ways, and both ways are kept.": self.diverged,
            "Two devices gave different players to {}. Please check the names.": self.disputed,
            "The load left out {} that had been deleted here.": self.left_out,
            "The load took out {} that had been deleted on another device.": self.removed,
        }
        people = {
            "These people have been renamed, merged or forgotten since, and stay so: {}.": self.people_left_out,
            "These people are back as they were: {}.": self.people_restored,
            "Another device has renamed, merged or forgotten these people: {}.": self.people_changed,
        }
        return [
            *(sentence.format(counted(count, "game")) for sentence, count in games.items() if count),
            *(sentence.format(", ".join(names)) for sentence, names in people.items() if names),
        ]

    @property
    def undoable(self) -> tuple[Undoable, ...]:
        """What the same load could bring back."""
        counts: dict[Undoable, object] = {"games": self.left_out + self.removed, "people": self.people_left_out}
        return tuple(what for what, count in counts.items() if count)


class Load:
    """Each transaction leaves the store whole, so a load that is cut short can simply be done again."""

    def __init__(self, file: HistoryFile, bring_back: Collection[Undoable]) -> None:
        self._file, self._bring_back = file, bring_back
        self._counts = Counter[str]()
        self._left_out, self._restored, self._changed = list[str](), list[str](), list[str]()
        #: The ids in the file's games, and those that were here before.
        self._played: set[str] = set()
        self._known: set[str] = set()
        self._deletions: dict[str, list[Deletion]] = {}
        for deletion in file.deletions:
            self._deletions.setdefault(deletion.key, []).append(deletion)

    def steps(self, read: Transaction, write: Transaction) -> Generator[None, None, Imported]:
        """Pauses after each transaction."""
        families: dict[str, list[Any]] = {key: [] for key in self._deletions}
        for game in self._file.games:
            families.setdefault(str(game.get("key")) if isinstance(game, dict) else "", []).append(game)
        read(lambda rows: self._known.update(each.id for each in rows.identities()))
        keys = list(families)
        for start in range(0, len(keys), BATCH):
            batch = {key: list(map(self._file.copy_in, families.pop(key))) for key in keys[start : start + BATCH]}
            write(partial(self._take_games, batch))
            yield
        write(self._take_people)
        left_out, restored, changed = map(tuple, (self._left_out, self._restored, self._changed))
        return Imported(**self._counts, people_left_out=left_out, people_restored=restored, people_changed=changed)

    def _take_games(self, batch: dict[str, list[Copy | None]], rows: Rows) -> None:
        for key, copies in batch.items():
            self._counts["damaged"] += copies.count(None)
            if any(copies) or key in self._deletions:
                self._take_game(rows, key, [copy for copy in copies if copy])

    def _take_game(self, rows: Rows, key: str, theirs: list[Copy]) -> None:
        counts, their_deletions = self._counts, self._deletions.get(key, [])
        self._played.update(id for copy in theirs for id in copy.people.values())
        for deletion in their_deletions:
            rows.put_deletion(deletion)
        deletions, before = rows.deletions(key), {copy.id: copy for copy in rows.family(key)}
        ours = list(before.values())
        if "games" in self._bring_back:
            theirs = [revived(copy, deletions) for copy in theirs]
            ours = [
                replace(revived(it, deletions), listed=True) if is_deleted(it, their_deletions) else it for it in ours
            ]
        live = [copy for copy in (*ours, *theirs) if not is_deleted(copy, deletions)]

        def is_gone(copy: Copy) -> bool:
            return copy not in live and not any(it.line == copy.line or it.supersedes(copy) for it in live)

        kept = standing((copy for copy in (*ours, *theirs) if not is_gone(copy)), rows.on_table if ours else None)
        for copy in ours:
            if is_gone(copy):  # Its row stays, since this may be the only copy that could be brought back.
                counts["removed"] += copy.listed
                rows.put(replace(copy, listed=False))
                rows.clear_table(copy)
            elif all(copy.id != other.id for other in kept):
                rows.drop(copy.id)
        added = updated = 0
        for copy in kept:
            old = before.get(copy.id)
            if old and old.listed:
                updated += (copy.play, copy.seating) != (old.play, old.seating)
                counts["disputed"] += any(_are_disputed(old, other) for other in theirs if copy.supersedes(other))
            else:
                added += copy.listed
            if not old or _stored(copy) != _stored(old):
                rows.meet(copy.people)
                rows.put(copy if old or not rows.copy(key) else copy.apart())
        left_out = sum(map(is_gone, theirs))
        counts.update(added=added, updated=updated, left_out=left_out, diverged=min(added, max(len(kept) - 1, 0)))
        counts["known"] += max(len(theirs) - left_out - added - updated, 0)

    def _take_people(self, rows: Rows) -> None:
        here = {each.id: each for each in rows.identities()}
        for theirs in self._their_people(here):
            ours = here.get(theirs.id, theirs)
            both = ours.joined(theirs)
            if ours.id in self._known and both.has_lost(ours):
                self._changed.append(ours.name.text)
            if both.has_lost(theirs) and "people" in self._bring_back:
                self._restored.append(theirs.name.text)
                both = both.restored(theirs)
            elif both.has_lost(theirs):
                self._left_out.append(theirs.name.text)
            rows.put_identities([both])

    def _their_people(self, here: dict[str, Identity]) -> list[Identity]:
        """Version 1 lists only those who are remembered, and knows of no other name that anybody has had."""
        listed = self._file.identities
        if self._file.version > 1:
            return listed
        strangers = self._played - self._known - {each.id for each in listed}
        forgotten = [each.remembered(False) for each in here.values() if each.id in strangers]
        return [*(each for each in listed if each.id in here or each.id not in self._played), *forgotten]


def _are_disputed(one: Copy, other: Copy) -> bool:
    return one.reseated.people == other.reseated.people > 0 and one.seats != other.seats


def _stored(copy: Copy) -> tuple[object, ...]:
    return copy.state, copy.people, copy.reseated, copy.former, copy.revived, copy.listed
