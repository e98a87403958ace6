"""A device that uses a presenter as a player would, with a clock that is wound by hand."""

from collections import Counter
from dataclasses import fields, is_dataclass

from companion.presenter import Host, PreferencesFile, Presenter
from companion.presenter.blocks import Board, Control, Notice, Scoreboard, Scores, controls
from companion.presenter.cues import Flash, Say, Toast


def parts(value):
    if isinstance(value, tuple):
        for each in value:
            yield from parts(each)
    elif is_dataclass(value):
        yield value
        if not isinstance(value, Board):
            for member in fields(value):
                yield from parts(getattr(value, member.name))


class Lens(Host):
    filming = False
    camera_trouble = None

    def start_camera(self):
        self.filming, self.camera_trouble = True, None

    def stop_camera(self):
        self.filming, self.camera_trouble = False, None


class Device:
    def __init__(self, table, folder=None, *, in_charge=True):
        self.now, self.host, self._cues = 0.0, Lens(), []
        self.presenter = Presenter(
            table, PreferencesFile(folder), self.host, in_charge=in_charge, clock=lambda: self.now
        )

    @property
    def screen(self):
        screen = self.presenter.screen()
        assert max(Counter(each.key for each in controls(screen)).values(), default=1) == 1, "two controls share a key"
        return screen

    def all(self, kind):
        return [part for part in parts(self.screen) if isinstance(part, kind)]

    @property
    def text(self):
        members = (
            getattr(part, name, "")
            for part in parts(self.screen)
            for name in ("title", "text", "label", "detail", "note")
        )
        return "\n".join(filter(None, members))

    @property
    def headline(self):
        screen = self.screen
        return (screen.stage.banner if isinstance(screen.stage, Scoreboard) else screen.head[0]).title

    @property
    def notices(self):
        return [part for part in self.screen.body if isinstance(part, Notice)]

    @property
    def sides(self):
        return self.all((Scores, Scoreboard))[0].sides

    @property
    def offers(self):
        return [_label(each) for each in self.all(Control) if each.key]

    def tap(self, *labels):
        for label in labels:
            assert label in self.offers, self.offers
            done = self.presenter.act(next(it.key for it in self.all(Control) if it.key and _label(it) == label))
        return done

    def tap_spaces(self, codes):
        for code in codes.split():
            self.presenter.act(self.screen.stage.key, code)

    def type(self, key, *texts):
        return all(self.presenter.act(key, text) for text in texts)

    def wait(self, seconds):
        """Wakes when the presenter asks to be woken, as a screen does."""
        end = self.now + seconds
        while self.screen and self.presenter.wake_in is not None and self.now + self.presenter.wake_in <= end:
            self.now += max(self.presenter.wake_in, 1e-6)
        self.now = end

    def cues(self, kind):
        self._cues += self.presenter.cues()
        return [cue for cue in self._cues if isinstance(cue, kind)]

    @property
    def said(self):
        return [cue.text for cue in self.cues(Say)]

    @property
    def moments(self):
        return [cue.title for cue in self.cues(Flash)]

    @property
    def toast(self):
        return self.cues(Toast)[-1].text


def _label(control):
    return getattr(control, "label", None) or getattr(control, "title", None) or control.key
