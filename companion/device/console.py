"""The terminal that a command prints to."""

import ctypes
import sys

_STANDARD_OUTPUT = -11
#: Processed output, and virtual-terminal processing.
_OBEYS_ANSI_CODES = 0x0001 | 0x0004


def allow_colour() -> bool:
    """Whether the terminal obeys ANSI codes. Windows' classic console prints them raw until it is told not to."""
    if sys.platform != "win32":
        return True
    kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
    kernel.GetStdHandle.restype = ctypes.c_void_p
    output = ctypes.c_void_p(kernel.GetStdHandle(_STANDARD_OUTPUT))
    return bool(
        kernel.GetConsoleMode(output, ctypes.byref(mode))
        and kernel.SetConsoleMode(output, mode.value | _OBEYS_ANSI_CODES)
    )
