"""Makes recordings for `benchmark hearing`: questions and table talk in Piper's voices, in simulated rooms.

    python -m scripts.record_table VOICES QUESTIONS FOLDER

VOICES holds Piper's .onnx voices. QUESTIONS holds questions.tsv and positions/, as tests/companion/answers/blind does.
Piper (`pip install piper-tts`) is under the GPL, so the project doesn't depend on it.
"""

import argparse
import csv
import json
import re
import wave
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from piper import PiperVoice, SynthesisConfig
from piper.config import PiperConfig

Sound = NDArray[np.floating[Any]]

RATE, PIPER_RATE = 16000, 22050
#: Of every speaker, as a share of full scale.
LEVEL = 0.04


class Room(NamedTuple):
    """Each is a range."""

    #: Seconds for the echo to fade by 60 dB, and decibels by which it is under the direct sound.
    echo_time: tuple[float, float]
    echo: tuple[float, float]
    #: Decibels under the asker: those who talk on during half of the questions, and the room's hiss.
    others: tuple[float, float]
    hiss: tuple[float, float]


#: At the table in a furnished room, and across a bare one.
ROOMS = {
    "near": Room((0.25, 0.45), (6, 12), (15, 25), (30, 40)),
    "far": Room((0.3, 0.6), (0, 8), (12, 20), (25, 35)),
}
#: Seconds between one speaker and the next.
PAUSE = (0.2, 1.6)
_NAMES = ("Tom", "Maria", "Grandma", "Will", "Priya", "Rob", "Dad")
_CARDS = ("six of hearts", "queen of clubs", "ace of spades", "nine of diamonds", "two of clubs")
_TALK = [line for line in Path(__file__).with_name("table_talk.txt").read_text().splitlines() if line[0] != "#"]


class Studio:
    def __init__(self, voices: Path, seed: int) -> None:
        self.random = np.random.default_rng(seed)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self._voices = [
            PiperVoice(
                config=PiperConfig.from_dict(json.loads(path.with_suffix(".onnx.json").read_text())),
                session=onnxruntime.InferenceSession(path, options),
            )
            for path in sorted(voices.rglob("*.onnx"))
        ]

    def say(self, text: str) -> Sound:
        """In any voice, at any pace, at Piper's own rate."""
        voice = self._voices[self.random.integers(len(self._voices))]
        pace = SynthesisConfig(length_scale=self.random.uniform(0.85, 1.1))
        return np.concatenate([chunk.audio_float_array for chunk in voice.synthesize(text, pace)])

    def remark(self) -> Sound:
        text = re.sub(r"\((.*?)\)", lambda it: self.random.choice(it[1].split("/")), self.random.choice(_TALK))
        return self.say(text.format(name=self.random.choice(_NAMES), card=self.random.choice(_CARDS)))

    def placed(self, dry: Sound, room: Room) -> Sound:
        """A little higher or lower, from anywhere in the room, and then a pause."""
        length = round(len(dry) * RATE / PIPER_RATE * self.random.uniform(0.93, 1.07))
        time = np.arange(RATE // 2) / RATE
        echo = self.random.normal(size=len(time)) * 1000 ** (-time / self.random.uniform(*room.echo_time))
        echo *= (time > 0.004) * self._gain(room.echo) / np.linalg.norm(echo)
        echo[0] = 1
        size = 1 << (length + len(echo)).bit_length()
        spectrum = np.fft.rfft(np.fft.irfft(np.fft.rfft(dry), length), size) * np.fft.rfft(echo, size)
        wet = np.fft.irfft(spectrum)[: length + RATE // 4]
        return np.concatenate([LEVEL * wet / wet.std(), np.zeros(round(RATE * self.random.uniform(*PAUSE)))])

    def among(self, asked: Sound, remarks: list[Sound], room: Room) -> Sound:
        """After one remark and before another."""
        before, after, *others = (remarks[at] for at in self.random.choice(len(remarks), 6, replace=False))
        sound = np.concatenate([self.placed(it, room) for it in (before, asked, after)])
        chatter = np.resize(np.concatenate([self.placed(it, room) for it in others]), len(sound))
        return sound + self.random.integers(2) * self._gain(room.others) * chatter

    def write(self, path: Path, sound: Sound, room: Room) -> None:
        sound = sound + self.random.normal(0, LEVEL * self._gain(room.hiss), len(sound))
        with wave.open(str(path), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes((np.clip(sound, -1, 1) * 32767).astype("<i2").tobytes())

    def _gain(self, under: tuple[float, float]) -> float:
        return float(10 ** (-self.random.uniform(*under) / 20))


def _questions(folder: Path) -> Iterator[dict[str, object]]:
    with (folder / "questions.tsv").open(encoding="utf-8") as file:
        yield from ({"question": row["question"]} for row in csv.DictReader(file, delimiter="\t"))
    for case in json.loads((folder / "positions" / "cases.json").read_text(encoding="utf-8")):
        record = (folder / "positions" / case["record"]).read_text(encoding="utf-8")
        yield from ({"question": it, "record": record, "options": case["options"]} for it in case["questions"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("voices", "questions", "folder"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--count", type=int, default=150, help="questions")
    parser.add_argument("--minutes", type=int, default=30, help="of table talk in each room")
    parser.add_argument("--remarks", type=int, default=200, help="which the talk repeats, each time placed anew")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    studio, cases = Studio(options.voices, options.seed), list(_questions(options.questions))
    chosen = [cases[at] for at in studio.random.permutation(len(cases))[: options.count]]
    remarks = [studio.remark() for _ in range(options.remarks)]
    asked = [studio.say(f"Hey referee, {case['question']}") for case in chosen]
    for name, room in ROOMS.items():
        (folder := options.folder / name).mkdir(parents=True, exist_ok=True)
        (folder / "questions.json").write_text(json.dumps(chosen, indent=1))
        for number, sound in enumerate(asked):
            studio.write(folder / f"question-{number:03}.wav", studio.among(sound, remarks, room), room)
        for minute in range(options.minutes):
            talk: Sound = np.zeros(0)
            while len(talk) < 60 * RATE:
                talk = np.concatenate([talk, studio.placed(remarks[studio.random.integers(len(remarks))], room)])
            studio.write(folder / f"talk-{minute:03}.wav", talk, room)


if __name__ == "__main__":
    main()
