"""The one thread that reads questions, and the one allowance for them, whether they come by a route or by a tap."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from functools import partial

from aiohttp import web

from companion.answers import Answer, Situation, answer, parse, warm_up
from companion.presenter.host import Parsed, outcome_of
from companion.web.gate import Gate
from companion.web.limits import QUESTION_RATE, RateLimit

#: The request whose tap is being followed. A presenter knows nothing of requests, but runs in their context.
TAPPED_BY: ContextVar[web.Request] = ContextVar("tapped_by")


class Questions:
    def __init__(self, gate: Gate) -> None:
        self._gate, self._limit = gate, RateLimit(QUESTION_RATE)
        self._worker = ThreadPoolExecutor(1, "web-questions")

    async def running(self, _app: web.Application) -> AsyncIterator[None]:
        self._worker.submit(warm_up)
        yield
        self._worker.shutdown(cancel_futures=True)

    async def answer(self, request: web.Request, question: str, table: Situation) -> Answer:
        self._gate.check_rate(self._limit, request)
        return await asyncio.wrap_future(self._worker.submit(answer, question, table))

    def parse(self, question: str, names: Sequence[str], done: Parsed) -> None:
        """See `Host.parse`. Raises `Refusal` past the allowance."""
        self._gate.check_rate(self._limit, TAPPED_BY.get())
        self._worker.submit(lambda: done(outcome_of(partial(parse, question, names))))
