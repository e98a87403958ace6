"""Turns a question's numbers into slots. People count heads in many ways: "me and my two sisters", "three couples"."""

import re
from collections.abc import Mapping, Sequence

from companion.answers.labels import SlotRole
from companion.answers.tidying import number_of

_ONE = (
    r"me|myself|i|@\w+|wife|husband|partner|girlfriend|boyfriend|brother|sister|son|daughter|friend|mate|cousin|uncle"
    "|aunt|mum|mom|mummy|mommy|mother|dad|daddy|father|nan|nana|gran|granny|grandma|grandad|grandpa|neighbour|kid|child"
    "|grandson|granddaughter|nephew|niece|auntie|flatmate|roommate"
)
_SEVERAL = (
    "kids|children|friends|mates|cousins|others|brothers|sisters|sons|daughters|boys|girls|neighbours|adults|grown ups"
    "|grandkids|grandchildren|teenagers|guests|couples"
)
_ENTRY = (
    rf"\b(?:(?:my|our|the|a|his|her) )?(?:(\w+) (?:other |of my )?({_SEVERAL})|((?:grand)?parents|twins)|({_ONE}))\b"
)
_COMPANY = re.compile(
    rf"{_ENTRY}(?: (?:and )?{_ENTRY})*? (?:and|plus|vs|against) {_ENTRY}(?: (?:and|plus) {_ENTRY})*"
    r"(?! (?:are arguing|disagree|can not agree|were wondering))"
)
#: One person who has left has no number.
_GONE = re.compile(rf"\b(?:{_ONE})(?:s| s| has| is)? (?:gone|went|left|dropped out)\b")
_COLOURS = re.compile(
    r"\b(?:blue|green|red)(?: and| vs| against)? ((?:blue|green|red)(?: and| vs)? )?(?:blue|green|red)\b"
)


def settle_heads(numbers: Mapping[SlotRole, Sequence[int]], text: str) -> dict[str, int]:
    """A number for each role, with players, teams and team size each filled in from the others."""
    slots = {role.name.lower(): sum(each) if role is SlotRole.JOINING else min(each) for role, each in numbers.items()}
    sizes = list(numbers.get(SlotRole.SIZE, ()))
    players, teams = slots.get("players"), slots.get("teams")
    change = slots.pop("joining", 0) - slots.pop("leaving", len(_GONE.findall(text)))
    company, parts = _company(text)
    if company and (players in (None, company) or players in parts) and not (teams or sizes):
        players = company
    elif players:
        players = max(0, players + change)
    if (pairs := re.search(r"\b(\w+) (couples|pairs)\b", text)) and (count := number_of(pairs[1])) and not company:
        # "Eight split into four pairs" gives the teams. "Four couples" alone are just eight people.
        if players not in (None, count) or teams == count or pairs[2] == "pairs":
            teams, sizes = count, [2]
        players = 2 * count if players in (None, count) else players
    elif not sizes and re.search(r"\b(?:in|as|into) (?:pairs|couples|twos)\b", text):
        sizes = [2]
    if len(set(sizes)) > 1:
        return {"size": min(sizes), "versus": max(sizes)}
    if teams is None and len(sizes) > 1:
        teams = len(sizes)
    elif teams is None and players is None:
        colours = _COLOURS.search(text)
        teams = 2 if sizes and " a side" in text else colours and (3 if colours[1] else 2)
    if players is None and teams and sizes:
        players = teams * sizes[0]
    heads = {"players": players, "teams": teams, "size": sizes[0] if sizes else None}
    return slots | {slot: count for slot, count in heads.items() if count is not None}


def _company(text: str) -> tuple[int, list[int]]:
    """The size of a list of the players, or 0, and the numbers within it."""
    for found in _COMPANY.finditer(text):
        entries = re.findall(_ENTRY, found[0])
        counts = [number_of(count) or 0 if count else 2 if pair else 1 for count, _, pair, _ in entries]
        # "Me and my sister and I have one line" names the asker twice.
        askers = sum(one in ("me", "myself", "i") for *_, one in entries)
        if all(counts) and (askers or entries[0][0]):
            heads = sum(count * (1 + (entry[1] == "couples")) for count, entry in zip(counts, entries, strict=True))
            return heads - max(0, askers - 1), [count for count in counts if count > 1]
    return 0, []
