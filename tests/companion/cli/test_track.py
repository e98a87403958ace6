import json
import random
import signal
import subprocess
import sys
import time

import cv2
import numpy as np
import pytest

from calibration.locate import locate_board
from companion.game import parse_record
from companion.table import Store
from vision.drawn.film import Film
from vision.drawn.steps import Put, Take, Wait

SIZE, FPS = (800, 600), 10
START = ["*BBB.....*", *["." * 10] * 6, ".G.G.G....", "." * 10, "*........*"]
STEPS = [Put("B", "E1"), Put("G", "H6"), Take("D8"), Put("G", "C4")]
MOVES = [("place", "blue", "E1"), ("place", "green", "H6"), ("remove", "green", "D8"), ("place", "green", "C4")]


def write_video(path, pictures):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), FPS, SIZE)
    for picture in pictures:
        writer.write(picture)
    writer.release()
    return path


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    frames = Film(STEPS, size=SIZE, fps=FPS, start=START).frames()
    return write_video(tmp_path_factory.mktemp("film") / "game.avi", (frame.pixels for frame in frames))


def events(output):
    return [json.loads(line) for line in output.splitlines()]


def moves(said):
    return [(event["event"], event["colour"], event["space"]) for event in said if "card" in event]


def test_a_game_is_followed_stored_and_exported(cli, video):
    done = cli("track", video, "--save", "--json", "--explain")
    said = events(done.stdout)
    assert done.returncode == 0 and (said[0]["rule"], said[4]["rule"]) == ("first_reading", "one_eyed_jack")
    assert [event["event"] for event in said] == ["start", "place", "sequence", "place", "remove", "place", "end"]
    assert said[0]["board"] == START and moves(said) == MOVES
    assert said[-1]["frames"] == cv2.VideoCapture(str(video)).get(cv2.CAP_PROP_FRAME_COUNT)
    game = parse_record(cli("games", "export", 1).stdout).game
    assert (game.board, game.score) == (said[-1]["board"], {"blue": 1, "green": 0})


def test_recorded_observations_give_the_same_game_without_pixels(cli, video, tmp_path):
    recording = tmp_path / "game.jsonl"
    *seen, end = events(cli("track", video, "--json", "--record", recording).stdout)
    *replayed, again = events(cli("track", recording, "--json").stdout)
    assert replayed == seen and again["board"] == end["board"] and moves(seen) == MOVES
    done = cli("track", video, "--record", recording)
    assert done.returncode == 2 and "game.jsonl" in done.stderr and "exists" in done.stderr
    recording.write_text(recording.read_text().replace('"arms":[]', '"arms":[7]', 1))
    done = cli("track", recording)
    assert done.returncode == 2 and "line 2 is not a recorded observation" in done.stderr


def test_a_cut_off_video_gives_what_it_holds_and_says_so(cli, video, tmp_path, home):
    data = video.read_bytes()
    (tmp_path / "cut.avi").write_bytes(data[: len(data) * 2 // 5])
    done = cli("track", tmp_path / "cut.avi")
    assert done.returncode == 0 and "cut off" in done.stderr
    assert "Blue put a chip on the 5 of spades." in done.stdout and "Jack" not in done.stdout
    assert not list(home.iterdir())


def test_no_board(cli, tmp_path):
    table = write_video(tmp_path / "table.avi", [np.full((*SIZE[::-1], 3), (60, 90, 140), np.uint8)] * 10)
    done = cli("track", table, "--json")
    assert done.returncode == 1 and "no Sequence board found" in done.stderr
    assert [event["event"] for event in events(done.stdout)] == ["end"]


def test_no_colour_is_guessed_in_a_grey_video(cli, video, tmp_path):
    grey = cv2.cvtColor(cv2.VideoCapture(str(video)).read()[1], cv2.COLOR_BGR2GRAY)
    done = cli("track", write_video(tmp_path / "grey.avi", [cv2.merge([grey] * 3)] * 3 * FPS), "--json")
    assert done.returncode == 1 and done.stderr.count("chips need colour") == 1
    assert [event["event"] for event in events(done.stdout)] == ["end"]


def test_no_such_file(cli, tmp_path):
    done = cli("track", tmp_path / "absent.mp4")
    assert done.returncode == 2 and "absent.mp4" in done.stderr and "Traceback" not in done.stderr


def start_tracking(video):
    command = [sys.executable, "-m", "companion", "track", str(video), "--save", "--json"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_killed_twenty_times_the_store_holds_every_move_that_was_printed(video, home):
    rng, cut_short = random.Random(0), 0
    for _ in range(20):
        earlier = len(Store(home).games())
        with start_tracking(video) as tracker:
            output = "".join(tracker.stdout.readline() for _ in range(rng.randint(1, 4)))
            time.sleep(rng.uniform(0, 0.15))
            tracker.kill()
            output += tracker.stdout.read()
        printed, store = moves(events(output)), Store(home)
        stored = [move for game in store.games()[earlier:] for move in store.load(game.id).game.moves]
        assert store.trouble is None
        assert [str(move.space) for move in stored][: len(printed)] == [space for *_, space in printed]
        cut_short += 0 < len(printed) < len(MOVES)
    assert cut_short


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't send Ctrl-C to one process")
def test_ctrl_c_ends_quietly_with_the_result_so_far(video):
    with start_tracking(video) as tracker:
        tracker.stdout.readline()
        tracker.send_signal(signal.SIGINT)
        output, errors = tracker.stdout.read(), tracker.stderr.read()
    assert events(output)[-1]["event"] == "end" and "Traceback" not in errors


def test_a_move_under_glare_is_reported_as_missed_and_its_space_as_unknown(cli, tmp_path):
    steps = [Put("B", "E3"), Wait(2), Put("G", "H6"), Put("B", "C4"), Wait(3)]
    pictures = [frame.pixels for frame in Film(steps, size=SIZE, fps=FPS, start=START).frames()]
    pose, (y, x) = locate_board(pictures[0]), np.indices(SIZE[::-1])
    (across, down), pitch = pose.centres[5, 7], pose.pitches[5, 7, 0]
    spot = np.exp(-((((x - across) ** 2 + (y - down) ** 2) / (0.8 * pitch) ** 2) ** 2))[..., None]
    dazzled = (np.minimum(each + 40 * tick * spot, 255).astype(np.uint8) for tick, each in enumerate(pictures))
    done = cli("track", write_video(tmp_path / "glare.avi", dazzled), "--json")
    said = events(done.stdout)
    assert moves(said) == [("place", "blue", "E3"), ("place", "blue", "C4")] and said[-1]["board"][5][7] == "?"
    assert "H6 (glare)" in done.stderr and done.stderr.count("A move of green's may have been missed.") == 1
