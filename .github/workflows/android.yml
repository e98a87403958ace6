name: Android APK

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  apk:
    runs-on: ubuntu-24.04
    # A first build compiles Python, NumPy and OpenCV.
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "17"
      - uses: actions/cache@v4
        with:
          path: |
            ~/.buildozer
            .buildozer
          key: buildozer-${{ hashFiles('buildozer.spec') }}
      - name: Install the build tools
        run: |
          sudo apt-get update
          sudo apt-get install -y autoconf automake autopoint cmake gettext libffi-dev libltdl-dev libssl-dev \
            libtool pkg-config unzip zip zlib1g-dev
          python -m venv "$RUNNER_TEMP/venv"
          "$RUNNER_TEMP/venv/bin/pip" install buildozer==1.6.0 setuptools
      - name: Build
        env:
          # Running this workflow accepts the Android SDK's licence.
          APP_ANDROID_ACCEPT_SDK_LICENSE: "True"
        run: |
          source "$RUNNER_TEMP/venv/bin/activate"
          # python-for-android makes this environment again over a cached one, which mixes two versions of pip.
          rm -rf .buildozer/android/platform/build-*/build/venv
          buildozer android debug
      - uses: actions/upload-artifact@v4
        with:
          name: sequence-companion-apk
          path: bin/*.apk
          if-no-files-found: error
