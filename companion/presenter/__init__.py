"""What any screen shows and says, as plain data. The Kivy app and the page only draw it.

    presenter = Presenter(table, PreferencesFile(folder), Host(), on_change=draw_soon)
    screen = presenter.screen()     # made of the values in `blocks`
    presenter.act("Undo")           # the key of a control on that screen
    presenter.cues()                # what to say, flash or save

`pages` holds a class for each screen.
"""

from companion.presenter.host import Host
from companion.presenter.page import Page, PageContext
from companion.presenter.preferences import Preferences, PreferencesFile
from companion.presenter.presenter import Presenter

__all__ = ["Host", "Page", "PageContext", "Preferences", "PreferencesFile", "Presenter"]
