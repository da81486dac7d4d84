"""Prints what pip is to install on a Pi: the project's dependencies, with the system's numpy and OpenCV left in place.

pip cannot see apt's OpenCV. It would fetch its own and a newer numpy with it, and picamera2, which is compiled against
the system's numpy, would no longer load.
"""

import sys
import tomllib
from importlib.metadata import version
from pathlib import Path

project = tomllib.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))["project"]
for requirement in project["dependencies"]:
    if not requirement.startswith("opencv"):
        print(requirement)
print(f"numpy=={version('numpy')}")
