"""Videos of a slide that a person moves under a microscope."""

import cv2
import numpy as np

FRAMES_PER_S = 10


def iter_slide_frames(fields, visits, *, rest_frames=5, move_frames=3):
    """Yield noisy frames that rest on `fields[index]` for each index of `visits`, and are blurred between.

    The stage never returns to exactly the same position.
    """
    rng = np.random.default_rng(0)
    height, width = fields[0].shape[:2]
    noises = rng.integers(0, 7, (4, height, width, 1), np.uint8).repeat(3, axis=3)
    previous = None
    for index in visits:
        translation = np.column_stack([np.eye(2), rng.uniform(-0.015, 0.015, 2) * width])
        field = cv2.warpAffine(fields[index], translation, (width, height), borderMode=cv2.BORDER_REFLECT)
        frames = []
        for step in range(1, move_frames + 1) if previous is not None else ():
            left = step * width // (move_frames + 1)
            frames.append(cv2.blur(np.hstack([previous[:, left:], field[:, :left]]), (width // 20, 1)))
        for frame_index, frame in enumerate([*frames, *[field] * rest_frames]):
            yield cv2.add(frame, noises[frame_index % len(noises)])
        previous = field


def write_slide_video(path, fields, visits):
    """Write `iter_slide_frames` to `path` as Motion JPEG, and return the number of frames."""
    height, width = fields[0].shape[:2]
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), FRAMES_PER_S, (width, height))
    frame_count = 0
    for frame in iter_slide_frames(fields, visits):
        writer.write(frame)
        frame_count += 1
    writer.release()
    return frame_count
