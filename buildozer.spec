# The Android app: `buildozer android debug`. See docs/android.md.

[app]
title = Sequence Companion
package.name = sequencecompanion
package.domain = org.sequencecompanion
version.filename = %(source.dir)s/pyproject.toml
version.regex = \nversion = "(.+)"

# No list of extensions, so that a new kind of asset can't be left out. Hidden folders never go in.
source.dir = .
source.exclude_dirs = bin, build, dist, docs, scripts, tests, companion/answers/training, companion/benchmark, companion/cli, companion/web, vision/training
source.exclude_patterns = *__pycache__*, *.egg-info/*, companion/__main__.py, buildozer.spec, pyproject.toml, readme.md, run, test

requirements = python3, sqlite3, kivy, pyjnius, android, numpy, opencv, pillow, libwebp

icon.filename = %(source.dir)s/assets/icon.png
presplash.filename = %(source.dir)s/assets/icon.png
android.presplash_color = #0D1822
orientation = landscape, portrait, landscape-reverse, portrait-reverse
android.manifest.orientation = fullUser
fullscreen = 1

# The microphone is asked for only when someone taps it. Without INTERNET, nothing can leave the tablet.
android.permissions = android.permission.CAMERA, android.permission.RECORD_AUDIO
android.extra_manifest_xml = scripts/android_manifest.xml
android.allow_backup = False

# Android 15 lays an app that targets it under the system bars, which Kivy 2.3 doesn't allow for.
android.api = 34
android.minapi = 24
android.ndk_api = 24
android.archs = arm64-v8a

[buildozer]
log_level = 2
