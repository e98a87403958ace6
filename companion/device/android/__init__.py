"""Android's side of each device function, through pyjnius. Nothing here is imported on another platform.

Java holds only a bare pointer to a Python listener, so every listener here lives as long as the process.

`buildozer.spec` says what goes into the APK. python-for-android brings Python 3.14, Kivy 2.3.1, NumPy 2.3, Pillow 11.3
and OpenCV 4.12 without FFmpeg. Files are shared through Downloads, because another app can read only a content address
and python-for-android's manifest has no place for a `FileProvider`.

The tests run against a stand-in that fails where Android or pyjnius is documented to. Only a device can show that the
APK builds and starts, that its camera runs a preview that nothing draws, and that OpenCV reads its decoder's frames.
"""
