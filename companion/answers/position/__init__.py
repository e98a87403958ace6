"""Questions about the position, as queries that code evaluates.

A *look* is a function that takes from a `Query` the terms that it understands. Its finding stands only if it left
none, so a side, name, number, place or negation that nothing used can never be passed over.
"""

from companion.answers.position.facts import facts_about, is_about_the_table
from companion.answers.position.looks import look_up

__all__ = ["facts_about", "is_about_the_table", "look_up"]
