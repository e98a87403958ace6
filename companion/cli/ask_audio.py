"""`ask --audio`: hears each recording as the table's microphone would."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from companion.answers import Answer, Situation, answer
from companion.cli.output import CommandError, Progress, Status, print_json, report_error, say
from companion.hearing import Attention, HearingError
from companion.hearing.listener import Listener
from companion.hearing.models import load_listener
from companion.hearing.recordings import read_recording


def ask_recordings(files: Sequence[str], table: Situation, show: Callable[[Answer], object], *, as_json: bool) -> int:
    """Answers the first request in each."""

    @cache
    def listener() -> Listener:
        try:
            return load_listener(Progress("Downloading the speech model").update)
        except HearingError as error:
            raise CommandError(str(error)) from None

    status = Status.DONE
    for file in files:
        try:
            blocks = read_recording(Path(file))
            heard = next(listener().requests(blocks, Attention(tuple(table.names))), None)
        except HearingError as error:
            status = report_error(error, file, as_json=as_json)
            continue
        reply = answer(heard, table) if heard else None
        if as_json:
            print_json({"file": file, "heard": heard, **(reply.to_json() if reply else {})})
        elif reply:
            say(f"{file}: “{heard}”")
            show(reply)
        else:
            say(f"{file}: nobody said “Hey referee” and asked something.")
    return status
