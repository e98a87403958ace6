"""`demo`: opens the app on a drawn game, followed by the real tracker. It is not stored among the games."""

import argparse

from companion.cli import play


def add_arguments(parser: argparse.ArgumentParser) -> None:
    play.add_window_arguments(parser)


def run(options: argparse.Namespace) -> int:
    play.prepare(options.screenshot)
    from vision.drawn.demo import demo_film

    return play.show(demo_film(), options, name="The demo", stored=False)
