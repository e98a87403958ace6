"""Drives the real window by touch, as a player would: by the words on things."""

import time
from itertools import combinations

from kivy.base import EventLoop
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.input import MotionEvent
from kivy.lang import Builder
from kivy.uix.layout import Layout

from companion.game import Space
from companion.ui import theme
from companion.ui.app import BACK_KEY, CompanionApp, window_picture
from companion.ui.screen import ScreenView
from companion.ui.session import Session
from companion.ui.theme import px
from companion.ui.widgets.board import BoardView
from companion.ui.widgets.boxes import Scroll
from companion.ui.widgets.buttons import ButtonView, ListLine, Pressable
from companion.ui.widgets.inputs import SliderView
from companion.ui.widgets.text import TextEntry, Words

TABLETS = [(1280, 800), (800, 1280), (1024, 768)]
PHONES = [(375, 553), (667, 375)]
SIZES = TABLETS + PHONES
ENTER_KEY = 13
#: Seconds after which a wait gives up. It is no measure of speed.
PATIENCE = 60


class Finger(MotionEvent):
    def __init__(self, point):
        super().__init__("finger", 1, point, is_touch=True, type_id="touch")
        self.profile = ["pos"]

    def depack(self, point):
        self.sx, self.sy = point[0] / (Window.width - 1), point[1] / (Window.height - 1)
        super().depack(point)


class Tablet:
    def __init__(self, folder, size=SIZES[0], opening=Session.start, wait=True):
        Clock._max_fps = 0
        self.app = CompanionApp(opening, folder)
        self.shell = self.app.shell
        self.shell.size_hint, self.shell.size = (None, None), size
        self.app._run_prepare()
        if wait:
            self.settle()

    def close(self):
        self.app.dispatch("on_stop")
        _frame()
        self.shell.show_flash(None)
        Window.release_all_keyboards()
        Window.remove_widget(self.shell)

    @property
    def session(self):
        return self.app.session

    @property
    def table(self):
        return self.session.presenter.table

    @property
    def view(self):
        return self.table.view()

    @property
    def screen(self):
        """The name of the screen that is drawn."""
        return self.shell.view.screen.name

    @property
    def stage(self):
        return self.shell.view.stage

    def settle(self):
        """Lets a tap go round the presenter and the disk, and the layout come to rest."""
        for _ in range(2):
            self.app.driver.do(lambda: self.table.flush()).result(PATIENCE)
            _frame()
            _frame()

    def wait(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"gave up waiting; the screen says {self.words()}"
            time.sleep(0.01)
            _frame()
        self.settle()

    def pause(self, seconds):
        end = time.monotonic() + seconds
        self.wait(lambda: time.monotonic() >= end)

    def watch(self, lens, until):
        """Lets the game before the camera go on until something has come about."""
        lens.roll(until)
        self.wait(lambda: until() or lens.ran_out)
        assert until(), f"the film ran out; the screen says {self.words()}"

    def resize(self, size):
        self.shell.size = size
        self.settle()

    def picture(self):
        self.settle()
        width, height = self.shell.size
        return window_picture().crop((0, Window.height - height, width, Window.height))

    def widgets(self, kind):
        return [it for it in self.shell.view.walk(restrict=True) if isinstance(it, kind)]

    def words(self):
        found = (it for it in self.shell.walk(restrict=True) if isinstance(it, Words | ButtonView))
        return [it.text if isinstance(it, Words) else it.label for it in found]

    @property
    def moment(self):
        """The title of the one that fills the screen."""
        shown = self.shell.flash
        return shown.flash.title if shown and shown.parent else None

    def tap_moment_away(self):
        if self.moment:
            self.drag(self.shell.center)

    def shows_whole(self, label):
        """Whether that button needs no scrolling."""
        (button,) = [it for it in self.widgets(Pressable) if it.label == label]
        scroll, foot = self.shell.view.scroll, button.to_window(*button.pos)[1]
        return scroll.y - 1 <= foot <= scroll.top - button.height + 1

    def says(self, text):
        return any(text in words for words in self.words())

    def drag(self, *points, release=True, second_tap=False):
        finger = Finger(points[0])
        finger.is_double_tap = second_tap
        EventLoop.post_dispatch_input("begin", finger)
        finger.dispatch_done()
        for point in points[1:]:
            finger.move(point)
            EventLoop.post_dispatch_input("update", finger)
            finger.dispatch_done()
        if release:
            finger.update_time_end()
            EventLoop.post_dispatch_input("end", finger)
        self.settle()

    def touch(self, widget):
        self.tap_moment_away()
        scroll = _scroll_of(widget)
        held_back = scroll is not None and scroll.do_scroll_y
        if held_back:
            scroll.scroll_to(widget, animate=False)
            self.settle()
        self.drag(widget.to_window(*widget.center))
        if held_back:
            self.pause(0.25)

    def tap(self, *labels, nth=0):
        for label in labels:
            found = [it for it in self.widgets(Pressable) if it.label == label and it.action]
            assert found, f"nothing is labelled {label!r} among {self.words()}"
            self.touch(found[nth])

    def tap_first_item(self):
        self.touch(self.widgets(ListLine)[0])

    def double_tap(self, label):
        (button,) = [it for it in self.widgets(Pressable) if it.label == label]
        point = button.to_window(*button.center)
        self.drag(point)
        self.drag(point, second_tap=True)

    def tap_spaces(self, codes):
        for code in codes.split():
            self.tap_moment_away()
            self.drag(self.stage.centre_of(Space.parse(code)))

    def type(self, *lines, enter=True):
        """All within one frame, as on a tablet that is busy."""
        (entry,) = self.widgets(TextEntry)
        if not entry.focus:
            self.touch(entry)
        for line in lines:
            Window.dispatch("on_textinput", line)
            if enter:
                Window.dispatch("on_key_down", ENTER_KEY, 0, None, [])
                Window.dispatch("on_key_up", ENTER_KEY, 0)
        self.settle()

    def back_key(self):
        handled = self.app._on_key(Window, BACK_KEY)
        self.settle()
        return handled

    def score_by_touch(self, codes):
        """Starts a game without a camera, and taps these spaces, with blue first."""
        first, *rest = codes.split()
        self.tap_spaces(first)
        self.tap("Blue")
        self.tap_spaces(" ".join(rest))

    def layout_faults(self):
        """Whatever is clipped, overlapping, too small to touch or too small to read."""
        faults, smallest = [], px(12 if min(self.shell.size) >= 600 else theme.TINY)
        for it in self.shell.walk(restrict=True):
            name = f"{type(it).__name__} {getattr(it, 'label', getattr(it, 'text', ''))!r}"
            if isinstance(it, Pressable | TextEntry | SliderView) and min(it.size) < px(46):
                faults.append(f"{name} is too small to touch")
            if isinstance(it, ButtonView) and it.width < it.least_width - 1:
                faults.append(f"{name} has a broken word")
            if isinstance(it, BoardView) and it.block.key and min(it.pitch) < px(20):
                faults.append(f"a space is too small to touch: {it.pitch}")
            if isinstance(it, Words) and it.text and it.font_size < smallest:
                faults.append(f"{name} is too small to read")
            if isinstance(it, Words) and it.text and it.texture_size[1] > it.height + 2:
                faults.append(f"{name} is clipped")
            if isinstance(it, Scroll) and it.do_scroll_y and it.height < px(theme.TOUCH):
                faults.append("a list has no room")
            if isinstance(it, Layout | ScreenView) and it is not self.shell:
                faults += _crowding(it)
        return faults


def _frame():
    """One turn of Kivy's loop, without the drawing, which is slow with no graphics card."""
    Clock.tick()
    Builder.sync()
    Clock.tick_draw()
    Builder.sync()


def _scroll_of(widget):
    while widget is not Window and not isinstance(widget, Scroll):
        widget = widget.parent
    return None if widget is Window else widget


def _crowding(layout):
    children = [child for child in layout.children if child.width > 1 and child.height > 1]
    for child in children:
        if max(layout.x - child.x, child.right - layout.right, layout.y - child.y, child.top - layout.top) > 1.5:
            yield f"{_named(child)} sticks out of its place"
    for one, other in combinations(children, 2):
        across = min(one.right, other.right) - max(one.x, other.x)
        if min(across, min(one.top, other.top) - max(one.y, other.y)) > px(5):
            yield f"{_named(one)} overlaps {_named(other)}"


def _named(widget):
    words = [getattr(it, "label", getattr(it, "text", "")) for it in widget.walk(restrict=True)]
    return f"{type(widget).__name__} {[word for word in words if word][:3]}"
