"""Games and players on disk, and what the history tells of them.

The database, version 3
-----------------------

`PRAGMA user_version` holds the version. An older file is read as it is, and migrated in the transaction of the first
write. `migrations` has the older tables.

The columns of `games`:
- `id`: The game's number. It is never reused.
- `key`: Tells the game from every other, on any device. A copy that went another way adds `-` and eight digits.
- `listed`: 0 for a game with no move left, and for one that a load took out.
- `people`: JSON: the identity's `id` for each name in `state`.
- `lineage`: JSON: `reseated`, how often its players and then the rest of its seating were changed; `former`, the
  marks of moves that were undone or corrected; `revived`, how often it was brought back.
- `summary`: JSON: `started`, `moves`, `score`, `winner`, `names`, `sitting_out`, `seconds`.
- `state`: JSON, as below.

A mark is ten digits of the SHA-256 of a game's `start` and its `moves` as far as one of them.

The keys in `state`:
- `started`: ISO 8601, in local time with its offset.
- `settings`: `players`, `sides`, `colours`, `names`, `dealer`, `teaching`, `first_game`, `sitting_out`. A name is
  `""` for somebody unnamed.
- `sides`: The colours in turn order.
- `start`: The chips that were already down, as `{"C4": "blue"}`.
- `moves`: The moves that stand, as the lines of a record.
- `penalties`: Each with its `offence`, the `seats` that lose a card, and the number of moves it came `after`.
- `fouls`, `standing`: The last 200 fouls, and those not yet put right: `code`, `space`, `colour`, `other`, `after`,
  `dismissed`.
- `guessed`: The indices in `moves`, from 0, of those whose order is the camera's guess. It is left out if there are
  none.
- `seen`: The camera's last settled board, or null. `O` is a disc of no side. It differs from the game where a player
  overruled it.
- `turn_open`: Whether the next move may be anyone's.
- `overruled`: The spaces where `seen` differs and the players have said that the game is right.
- `undo`, `redo`: The steps, the nearest first, until the game is closed. Each has `moves`, `guessed`, `penalties` and
  `turn_open`, and either the number of moves `shared` with the step before, or `sides` and `start`. A redo step also
  has `standing`.
- `quarter_turns`: Clockwise, from row 1 on top to the way the board lay.
- `seconds`: The time taken, or null.
- `begun`, `clearing`: False for a game that has only its players; and whether `seen` is the last game's board, yet to
  be cleared.

The other tables:
- `people`: `id`; `seen`, which orders them by when they were last at the table; and `identity`, as JSON: `id`,
  `name`, `same_as` and `forgotten`. The last is odd while they are forgotten. The two before it are `[times changed,
  text]`, and of two copies the higher count stands.
- `deletions`: A deleted game's `key`, its `marks`, and `times`, which is one more than its `revived`.
- `status`: One row: `changes`, the count of writes; the `key` of the game on the table; and its `people` and `state`
  if it has not begun.

The history as a file
---------------------

JSON of at most 64 MB, which is about 40,000 games. A larger history is refused when it is saved, so every saved file
loads.

    {"format": "Sequence Companion history", "version": 2, "people": [...], "deleted": [...], "games": [...]}

Each game has its `key`, `people`, `summary`, `state`, the three parts of its lineage, and a `checksum` of summary and
state. One that fails the checksum is replayed under the rules, and left out and counted if it breaks them. Version 1
had names for `people`, and only `key`, `changed` and `state` for a game. It still loads, but players who were named
here outrank its own. A file from a newer version is refused.
"""
