"""The Kivy app. It shows one table and passes on what people do; `launch.launch` is the way in.

- `launch`, `window` and `app` open the window, and follow the platform's life cycle.
- `driver` is the thread that runs the presenter, so that the window never waits for the disk.
- `session`, `filming` and `pages` are the presenter's host, with the screens that only this app has.
- `shell`, `screen`, `views` and `widgets` lay out a screen, and `theme` has every colour and measure.
"""
