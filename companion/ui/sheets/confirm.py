"""A second look before something that can't be undone."""

from collections.abc import Iterator

from kivy.uix.widget import Widget

from companion.ui import theme
from companion.ui.shell import Sheet, Shell
from companion.ui.widgets.boxes import row
from companion.ui.widgets.buttons import Action, TextButton
from companion.ui.widgets.text import Text


def confirm(shell: Shell, title: str, detail: str, label: str, action: Action) -> None:
    def contents() -> Iterator[Widget]:
        yield Text(detail)
        yield row(TextButton("Cancel", shell.close), TextButton(label, shell.closing(action), look=theme.PRIMARY))

    shell.open(Sheet(title, contents))
