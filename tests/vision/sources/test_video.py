import os
import shutil
import subprocess
import sys
from itertools import pairwise
from zipfile import ZipFile

import cv2
import numpy as np
import pytest

from vision.frames import LOOK_EVERY
from vision.sources import MediaError, capture, open_source, video

SECONDS = 3
FFMPEG_OPTIONS = "OPENCV_FFMPEG_CAPTURE_OPTIONS"
H264 = ("-c:v", "libx264", "-preset", "ultrafast", "-pix_fmt", "yuv420p")
HEVC = ("-c:v", "libx265", "-preset", "ultrafast", "-pix_fmt", "yuv420p10le", "-x265-params", "log-level=none")


@pytest.fixture(scope="module")
def clock(tmp_path_factory):
    """A 60 fps video whose green tells the time, with a red patch at its top left."""
    path = tmp_path_factory.mktemp("video") / "clock.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 60, (160, 96))
    for number in range(60 * SECONDS):
        pixels = np.full((96, 160, 3), (150, 30 + number, 60), np.uint8)
        pixels[:32, :32] = (0, 0, 255)
        writer.write(pixels)
    writer.release()
    return path


@pytest.fixture
def convert(clock, tmp_path):
    if not shutil.which("ffmpeg"):
        pytest.skip("ffmpeg, which makes the test videos, is not installed")

    def run(name, *options, source=clock, before=()):
        subprocess.run(
            ["ffmpeg", "-nostdin", "-v", "error", *before, "-i", source, *options, tmp_path / name], check=True
        )
        return tmp_path / name

    return run


def shown_time(frame):
    return (int(frame.pixels[-8, -8, 1]) - 30) / 60


def play(path):
    with open_source(path) as source:
        return source, list(source.frames())


@pytest.mark.parametrize(
    ("name", "options", "count", "passed_on"),
    [
        ("5.mp4", (*H264, "-vf", "fps=5"), 15, 15),
        ("15.mkv", (*H264, "-vf", "fps=15"), 45, 23),
        ("24.ts", (*H264, "-vf", "fps=24"), 72, 24),
        ("60.mp4", H264, 180, 30),
        ("hevc.mov", (*HEVC, "-vf", "fps=30"), 90, 30),
        ("reordered.avi", ("-c:v", "mpeg4", "-bf", "2", "-q:v", "2", "-vf", "fps=30"), 90, 30),
        ("bare.mjpeg", ("-vf", "fps=25"), 75, 25),
        ("varying.mkv", (*H264, "-vf", "select='lt(t,1)+not(mod(n,12))'", "-vsync", "vfr"), 70, 20),
    ],
)
def test_frames_come_at_their_true_times_and_all_are_counted(convert, capfd, name, options, count, passed_on):
    source, frames = play(convert(name, *options))
    assert source.frames_read == count
    assert len(frames) == pytest.approx(passed_on, abs=1)
    assert [frame.time for frame in frames] == pytest.approx([shown_time(frame) for frame in frames], abs=0.17)
    assert all(earlier.time < later.time for earlier, later in pairwise(frames))
    assert source.remarks == []
    assert capfd.readouterr().err == ""


def test_a_still_stretch_that_was_left_out_is_shown_as_a_player_shows_it(convert):
    source, frames = play(convert("gap.mkv", *H264, "-vf", "select='lt(t,0.5)+gt(t,2.5)'", "-vsync", "vfr"))
    held = [shown_time(frame) for frame in frames if 0.6 < frame.time < 2.3]
    assert len(held) > 15
    assert held == pytest.approx([0.47] * len(held), abs=0.1)
    assert source.frames_read == 59


def test_rotation_in_the_metadata_is_applied(convert):
    plain = convert("plain.mp4", *H264)
    try:
        turned = convert("turned.mp4", "-c", "copy", source=plain, before=("-display_rotation", "90"))
    except subprocess.CalledProcessError:  # The option came with FFmpeg 6.
        turned = convert("turned.mp4", "-c", "copy", "-metadata:s:v", "rotate=90", source=plain)
    pixels = play(turned)[1][0].pixels
    assert pixels.shape == (160, 96, 3)
    assert pixels[-8, 8, 2] > 230


def test_4k_is_halved(convert):
    _, frames = play(convert("4k.mp4", *H264, "-s", "3840x2160", "-frames:v", "2"))
    assert frames[0].pixels.shape == (1080, 1920, 3)


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.avi"])
def test_frames_past_the_limit_are_refused_before_any_is_decoded(convert, monkeypatch, name):
    path = convert(name, *H264, "-frames:v", "2")
    monkeypatch.setattr(capture, "MAX_FRAME_PIXELS", 10_000)
    monkeypatch.delattr(cv2, "VideoCapture")
    with pytest.raises(MediaError, match="too large: 160x96"):
        open_source(path)


def test_opening_a_video_sets_no_options_that_a_stream_could_pick_up(clock, monkeypatch):
    options, real = [], cv2.VideoCapture
    monkeypatch.delenv(FFMPEG_OPTIONS, raising=False)
    monkeypatch.setattr(cv2, "VideoCapture", lambda *given: options.append(os.getenv(FFMPEG_OPTIONS)) or real(*given))
    open_source(clock).close()
    assert set(options) == {None}


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.mp4", (*H264, "-movflags", "faststart")),
        ("fragments.mp4", (*H264, "-g", "20", "-movflags", "frag_keyframe+empty_moov")),
        ("a.mkv", H264),
        ("a.ts", H264),
        ("a.avi", ("-c", "copy")),
    ],
)
@pytest.mark.parametrize("full_size", [False, True])
def test_a_cut_off_video_gives_what_it_holds_and_says_so(convert, capfd, name, options, full_size):
    path = convert(name, *options)
    size = path.stat().st_size
    os.truncate(path, size * 2 // 3 | 1)
    if full_size:
        os.truncate(path, size)
    source, frames = play(path)
    assert 0.5 < frames[-1].time < SECONDS - 0.3
    assert len(source.remarks) == 1
    assert "ended early" in source.remarks[0]
    assert capfd.readouterr().err == ""


def test_a_whole_video_that_is_padded_with_zeros_did_not_end_early(convert):
    path = convert("a.mp4", *H264, "-movflags", "faststart")
    os.truncate(path, path.stat().st_size + 4096)
    assert play(path)[0].remarks == []


def test_a_video_that_lost_its_index_says_so(convert, capfd):
    path = convert("a.mp4", *H264)
    os.truncate(path, path.stat().st_size // 2)
    with pytest.raises(MediaError, match="cut off before its index"):
        open_source(path)
    assert capfd.readouterr().err == ""


def test_whole_videos_with_fewer_frames_than_their_headers_are_not_called_cut_off(convert):
    plain = convert("plain.mp4", *H264)
    trimmed = convert("trimmed.mp4", "-c", "copy", source=plain, before=("-ss", "1.5"))
    long_sound = convert("sound.mkv", "-f", "lavfi", "-i", "sine=d=6", "-c:v", "copy", source=plain)
    with plain.open("ab") as file:
        file.write(b"a phone's own trailer")
    assert [play(path)[0].remarks for path in (trimmed, long_sound, plain)] == [[], [], []]


def test_a_damaged_stretch_is_stepped_over(convert):
    path = convert("a.mp4", *H264, "-g", "10")
    with path.open("r+b") as file:
        file.seek(path.stat().st_size // 3)
        file.write(bytes(600))
    source, frames = play(path)
    assert frames[-1].time > SECONDS - 0.2
    assert source.remarks == ["Part of the video is damaged, and was left out."]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems don't allow all of these names")
@pytest.mark.parametrize("name", ["Été 1.AVI", "12:30.avi", "100%d.jpg", "caf\udce9.avi", "none"])
def test_the_name_makes_no_difference(clock, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    shutil.copy(clock, name)
    assert play(name)[0].frames_read == 180


def test_an_empty_name_is_refused():
    with pytest.raises(MediaError, match="no source was named"):
        open_source("")


def test_a_file_url_opens(clock):
    assert play(clock.as_uri())[0].frames_read == 180


@pytest.mark.parametrize("content", [b"blue D7\n" * 5000, bytes(range(256)) * 50])
def test_other_files_are_refused(tmp_path, content):
    (tmp_path / "game.txt").write_bytes(content)
    with pytest.raises(MediaError, match="not a video or a picture"):
        open_source(tmp_path / "game.txt")


def test_an_archive_is_refused_though_its_video_could_be_found(clock, tmp_path):
    with ZipFile(tmp_path / "game.zip", "w") as archive:
        archive.write(clock)
    with pytest.raises(MediaError, match="zip archive: unpack it"):
        open_source(tmp_path / "game.zip")


def test_progress_runs_to_the_end(clock):
    source = open_source(clock)
    progress = [source.progress for _ in source.frames()]
    assert progress == sorted(progress)
    assert (progress[0], progress[-1]) == pytest.approx((0, 1), abs=0.05)


def test_closing_ends_the_frames(clock):
    source = open_source(clock)
    frames = source.frames()
    next(frames)
    source.close()
    assert list(frames) == []


def test_a_photo_is_repeated_for_some_seconds(tmp_path):
    pixels = np.full((40, 60, 3), (200, 90, 20), np.uint8)
    (tmp_path / "photo.mp4").write_bytes(cv2.imencode(".png", pixels)[1].tobytes())
    source, frames = play(tmp_path / "photo.mp4")
    assert (source.live, source.frames_read) == (False, 1)
    assert frames[-1].time > 3
    assert all(np.array_equal(frame.pixels, pixels) for frame in frames)


def test_only_the_frames_that_will_be_looked_at_are_converted(clock, monkeypatch):
    converted = []
    monkeypatch.setattr(video, "retrieve", lambda given: converted.append(1) or capture.retrieve(given))
    source, frames = play(clock)
    assert min(np.diff([frame.time for frame in frames])) >= LOOK_EVERY
    assert (len(converted), len(frames), source.frames_read) == (10 * SECONDS, 10 * SECONDS, 60 * SECONDS)


def test_a_recording_that_declares_no_length_did_not_end_early(convert):
    assert play(convert("live.mkv", *H264, "-live", "1"))[0].remarks == []
