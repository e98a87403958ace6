"""What the question worker runs: the model's reading of a question, which would hold up the table's frames."""

import json

from companion.answers import parse, warm_up
from companion.site.hearing import Hearing

__all__ = ["Hearing", "run", "warm_up"]


def run(job: str) -> str:
    """Takes a question and the players' names, and gives their `Parse`, both as JSON."""
    question, names = json.loads(job)
    return json.dumps(parse(question, names))
