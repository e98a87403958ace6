"""What can go wrong: in starting the server, and in one request."""

from http import HTTPStatus


class ServeError(Exception):
    """The server can't start. The message names the cause and what to do."""


class Refusal(Exception):
    """Answers a request with this status and a sentence for the players."""

    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status
