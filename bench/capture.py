"""Times `benchside capture` on a video of 20 real fields, 5 visited twice: python -m bench.capture DATA

Set ONEDNN_MAX_CPU_ISA=SSE41 to approximate a board without AVX.
"""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path

import cv2

from tests.harness import BENCHSIDE_COMMAND, Daemon
from tests.videos import FRAMES_PER_S, write_slide_video

_VISITS = [*range(12), 3, 11, *range(12, 20), 0, 19, 7]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="The directory that holds the data set bccd.")
    parser.add_argument("--width", type=int, default=1280, help="The video's width in pixels.")
    arguments = parser.parse_args()
    paths = sorted((arguments.data / "bccd/images").iterdir())[::14][:20]
    fields = [
        cv2.resize(cv2.imread(str(path)), (arguments.width, arguments.width * 3 // 4)) for path in paths
    ]
    with tempfile.TemporaryDirectory() as directory, Daemon(directory, models=["leukemia"]) as daemon:
        video_path = Path(directory, "slide.avi")
        frame_count = write_slide_video(video_path, fields, _VISITS)
        started_at = time.monotonic()
        options = "--specimen", "S1", "--config", daemon.config_file
        subprocess.run([*BENCHSIDE_COMMAND, "capture", video_path, *options], check=True)
        frames_per_s = frame_count / (time.monotonic() - started_at)
    print(f"{frames_per_s:.1f} frames/s from start to count; the video has {FRAMES_PER_S}")


if __name__ == "__main__":
    main()
