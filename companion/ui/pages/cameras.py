"""Choosing among the device's cameras."""

from collections.abc import Callable
from functools import partial

from companion import device
from companion.presenter import Page, PageContext
from companion.presenter.blocks import Block, Item, Screen, Text


class CamerasPage(Page):
    def __init__(self, presenter: PageContext, in_use: device.Camera | None, use: Callable[[device.Camera], object]):
        super().__init__(presenter)
        self._in_use, self._use = in_use, use
        self._cameras: list[device.Camera] | None = None
        presenter.host.later(partial(device.working_cameras, in_use), self._listed)

    def screen(self) -> Screen:
        lines: list[Block] = [
            Item(it.label, selected=it == self._in_use, key=f"camera {it.number}", do=partial(self._choose, it))
            for it in self._cameras or ()
        ]
        none = Text("Looking for cameras…" if self._cameras is None else "No camera was found.", tone="quiet")
        return Screen("cameras", "Cameras", body=tuple(lines or [none]))

    def _listed(self, cameras: list[device.Camera] | None) -> None:
        self.presenter.soon(lambda: setattr(self, "_cameras", cameras or []))

    def _choose(self, camera: device.Camera) -> None:
        self.close()
        self._use(camera)
