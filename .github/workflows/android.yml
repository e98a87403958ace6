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
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: "17"
      - uses: actions/cache@v6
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
          KEYSTORE: ${{ secrets.ANDROID_KEYSTORE }}
          P4A_RELEASE_KEYSTORE: ${{ runner.temp }}/release.keystore
          P4A_RELEASE_KEYSTORE_PASSWD: ${{ secrets.ANDROID_KEYSTORE_PASSWORD }}
          P4A_RELEASE_KEYALIAS: companion
          P4A_RELEASE_KEYALIAS_PASSWD: ${{ secrets.ANDROID_KEYSTORE_PASSWORD }}
        run: |
          source "$RUNNER_TEMP/venv/bin/activate"
          # python-for-android makes this environment again over a cached one, which mixes two versions of pip.
          rm -rf .buildozer/android/platform/build-*/build/venv
          if [ -n "$KEYSTORE" ]; then
            base64 --decode <<<"$KEYSTORE" >"$P4A_RELEASE_KEYSTORE"
            # A wrong password fails here, and not after hours of compiling.
            keytool -list -keystore "$P4A_RELEASE_KEYSTORE" -storepass:env P4A_RELEASE_KEYSTORE_PASSWD \
              -alias "$P4A_RELEASE_KEYALIAS"
            buildozer android release
          else
            echo "::warning title=This APK can't be updated::The secret ANDROID_KEYSTORE is not set, so this APK" \
              "has a key of its own. To install any other, players must uninstall it, which erases their games." \
              "They can save the history as a file first. See docs/publishing.md."
            buildozer android debug
          fi
      - uses: actions/upload-artifact@v7
        with:
          name: sequence-companion-apk
          path: bin/*.apk
          if-no-files-found: error
