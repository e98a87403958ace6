"""The Kivy app. It shows one table and passes on what people do; `launch.launch` is the way in."""
