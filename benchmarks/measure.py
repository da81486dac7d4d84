"""Runs the product on one film, as a user would, and notes what that costs."""

import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import click

from benchmarks.marks import Event, Marks, marks

COMPANION = Path(sys.executable).with_name("companion")
ONLY_DECODE = """
import sys, cv2
video = cv2.VideoCapture(sys.argv[1])
while video.grab():
    video.retrieve()
"""
MAXRSS_PER_MB = 2**20 if sys.platform == "darwin" else 2**10


@dataclass(frozen=True)
class Run:
    output: str
    cpu: float
    """Seconds, start-up included."""
    peak_mb: float


@dataclass(frozen=True)
class Marked:
    name: str
    marks: Marks


@dataclass(frozen=True)
class Measured(Marked):
    seconds: float
    teaching: Run
    replay: Run
    decoding: Run


def run(*command: object) -> Run:
    """A child's peak memory starts from its parent's, so this process must stay small: it never loads OpenCV."""
    words = [str(word) for word in command]
    with tempfile.TemporaryFile("w+") as errors:
        with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=errors, text=True) as child:
            assert child.stdout
            output = child.stdout.read()
            _, status, usage = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(status)
        if child.returncode:
            errors.seek(0)
            raise click.ClickException(f"{' '.join(words)} failed:\n{errors.read()}")
    return Run(output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / MAXRSS_PER_MB)


def measured(scene: Path) -> Measured:
    about, footage = json.loads((scene / "about.json").read_text()), scene / "footage.mp4"
    with tempfile.TemporaryDirectory() as folder:
        edition = Path(folder) / "practice.edition"
        teaching = run(COMPANION, "teach", scene.parents[1] / "editions" / about["edition"], "--out", edition)
        replay = run(COMPANION, "replay", footage, "--edition", edition, "--table", scene / "table.json")
    decoding = run(sys.executable, "-c", ONLY_DECODE, footage)
    marked = marks(_events((scene / "truth.jsonl").read_text()), _events(replay.output))
    return Measured(scene.name, marked, about["seconds"], teaching, replay, decoding)


def _events(lines: str) -> list[Event]:
    return [json.loads(line) for line in lines.splitlines()]
