<!-- A game can be scored by touch, so the app installs without any of these. -->
<uses-feature android:name="android.hardware.camera" android:required="false" />
<uses-feature android:name="android.hardware.camera.autofocus" android:required="false" />
<uses-feature android:name="android.hardware.microphone" android:required="false" />

<!-- From Android 11, an app sees only the speech services that it names. -->
<queries>
    <intent><action android:name="android.intent.action.TTS_SERVICE" /></intent>
    <intent><action android:name="android.speech.RecognitionService" /></intent>
</queries>
