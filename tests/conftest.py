"""Settings for the whole test run."""

import os
from pathlib import Path

from theodore_gen.cores import ONE_THREAD

CHECKOUT = Path(__file__).parents[1]

os.environ.update(ONE_THREAD, YOLO_OFFLINE="true")
# Commands that the tests start use this checkout, whatever their working folder.
os.environ["PYTHONPATH"] = os.pathsep.join([str(CHECKOUT), str(CHECKOUT / "exporters")])
