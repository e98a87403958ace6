# The Android app: `buildozer android debug`. See docs/publishing.md.

[app]
title = Sequence Companion
package.name = sequencecompanion
package.domain = org.sequencecompanion
version.filename = %(source.dir)s/companion/__init__.py
version.regex = __version__ = "(.+)"

# No list of extensions, so that a new kind of asset can't be left out. Hidden folders never go in.
source.dir = .
source.exclude_dirs = bin, build, dist, docs, scripts, tests, companion/answers/training, companion/benchmark, companion/cli, companion/site, companion/web, vision/training
source.exclude_patterns = *__pycache__*, *.keystore, *.egg-info/*, companion/__main__.py, buildozer.spec, pyproject.toml, readme.md, run, test

# Kivy's recipe brings requests. Unless charset_normalizer is named, with the underscore, python-for-android picks its
# wheel for Android and then installs with the host's pip, which rejects that wheel.
requirements = python3, sqlite3, kivy, pyjnius, android, numpy, opencv, pillow, libwebp, charset_normalizer

# Release v2026.05.09. Buildozer would otherwise build with whatever master holds that day.
p4a.commit = 58d21141f17c889bf8585f5665921d72028f8831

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
# A release would otherwise be a bundle, which only a store can install.
android.release_artifact = apk

# Whoever builds accepts the licence. The environment can override only a key that is here.
android.accept_sdk_license = False

[buildozer]
log_level = 2
