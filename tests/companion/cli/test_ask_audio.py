import json
import wave

import numpy as np

from tests.companion.hearing.sounds import recording, sound


def write(path, samples, rate, channels=1, width=2):
    with wave.open(str(path), "wb") as file:
        file.setparams((channels, width, rate, 0, "NONE", ""))
        file.writeframes(samples.tobytes())
    return path


def test_each_recording_gets_its_line_and_a_bad_one_its_error(cli, tmp_path):
    (game := tmp_path / "game.txt").write_text("start: blue B9 C8 D7 E6\nstart: green C2")
    stereo = write(tmp_path / "Frage ä.WAV", np.repeat(32767 * sound("score"), 6).astype("<i2"), 48000, 2)
    long = write(tmp_path / "long.wav", np.zeros(8000 * 7600, "u1"), 8000, width=1)
    empty = write(tmp_path / "empty.wav", np.zeros(0, "<i2"), 16000)
    files = [stereo, recording("talk"), empty, game, long, tmp_path / "missing.wav", tmp_path, recording("jack")]
    done = cli("ask", "--json", "--game", game, "--audio", *files)
    score, talk, nothing, *bad, jack = lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.returncode, [line["file"] for line in lines]) == (2, list(map(str, files)))
    assert (score["heard"].lower(), score["verdict"]) == ("how many sequences does blue have?", 1)
    assert (jack["topic"], jack["verdict"]) == ("two_eyed_jack", "no")
    assert (talk, nothing["heard"]) == ({"file": str(files[1]), "heard": None}, None)
    for line, cause in zip(bad, ("not a sound file", "the limit is 2", "No such file", "directory"), strict=True):
        assert cause in line["error"]
    assert "Traceback" not in done.stderr


def test_it_takes_a_question_or_recordings(cli):
    for arguments in ([], ["who starts", "--audio", recording("jack")]):
        done = cli("ask", *arguments)
        assert (done.returncode, "either a QUESTION" in done.stderr) == (2, True)
