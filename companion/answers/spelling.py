"""Mends typos towards the words that people use about the game."""

from collections import defaultdict
from collections.abc import Container, Sequence

#: Letters. A shorter word is one slip away from too many others.
SHORTEST_MENDED = 3
#: Letters from which a word is still recognisable after two slips.
TWO_SLIPS_FROM = 6
#: Letters. No word of the game is longer, and the search grows with the square of the length.
LONGEST_MENDED = 18


class Speller:
    """`lexicon` has the words to mend towards, commonest first. Words in `english` are left as they are."""

    def __init__(self, lexicon: Sequence[str], english: Container[str]) -> None:
        self._rank = {word: rank for rank, word in enumerate(lexicon)}
        self._english = english
        self._by_stub: dict[str, list[str]] = defaultdict(list)
        for word in lexicon:
            for stub in _all_stubs(word):
                self._by_stub[stub].append(word)

    def is_game_word(self, word: str) -> bool:
        return word in self._rank

    def is_word(self, word: str) -> bool:
        return word in self._rank or word in self._english

    def mend(self, word: str) -> str:
        """The word, its likeliest spelling, or the two words that were run together in it."""
        if self.is_word(word) or not word.isalpha() or not SHORTEST_MENDED <= len(word) <= LONGEST_MENDED:
            return word
        near = {other for stub in _all_stubs(word) for other in self._by_stub.get(stub, ())}
        # Thumbs seldom miss a first letter, so "rmove" is "remove", though "move" is the commoner.
        ranked = ((slips_between(word, other), other[0] != word[0], self._rank[other], other) for other in near)
        slips, _, _, best = min(ranked, default=(3, False, 0, word))
        if slips == 1:
            return best
        for cut in range(2, len(word) - 1):
            if word[:cut] in self._rank and word[cut:] in self._rank:
                return f"{word[:cut]} {word[cut:]}"
        return best if slips == 2 and len(word) >= TWO_SLIPS_FROM and best[0] == word[0] else word


def _all_stubs(word: str) -> set[str]:
    stubs = _stubs(word)
    return {shorter for stub in stubs for shorter in _stubs(stub)} if len(word) >= TWO_SLIPS_FROM else stubs


def _stubs(word: str) -> set[str]:
    """The word, and the word less each letter. Two words one slip apart have a stub in common."""
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}


def slips_between(typed: str, meant: str, most: int = 2) -> int:
    """Letters dropped, added, changed or swapped, or `most` + 1 if there are more than `most`."""
    if typed == meant:
        return 0
    if most == 0:
        return 1
    while typed[:1] == meant[:1]:
        typed, meant = typed[1:], meant[1:]
    rests = [(typed[1:], meant), (typed, meant[1:]), (typed[1:], meant[1:])]
    if typed[:2] == meant[1::-1]:
        rests.append((typed[2:], meant[2:]))
    return 1 + min(slips_between(*rest, most - 1) for rest in rests)
