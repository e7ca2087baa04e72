"""Runs the Model Optimizer in this process. `python -m mo` starts two more processes to do the same."""

import gc
import os
import runpy
import sys
import sysconfig

if __name__ == "__main__":
    # Its graphs are many small objects, which the default threshold would scan again and again.
    gc.set_threshold(100_000)
    root = os.path.join(sysconfig.get_path("purelib"), "mo")
    sys.path.insert(0, root)
    os.environ["PYTHONPATH"] = root
    runpy.run_path(os.path.join(root, "mo", "main.py"), run_name="__main__")
