"""Run the kit beside its peers and print each figure with its target: python -m tests.benchmarks DATA [NAME ...]"""

import argparse
import importlib
import os
import platform
import sys
from pathlib import Path

from tests.benchmarks.harness import CORES

NAMES = [
    "tagging",
    "stanza",
    "hits",
    "orientation",
    "mining",
    "accuracy",
    "rivals",
    "learning",
    "findings",
    "topics",
    "speed",
    "interfaces",
    "sizes",
    "scale",
    "bitag_replication",
    "unexpected_replication",
]

parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
parser.add_argument("data", type=Path, help="the folder of public data that docs/benchmarks.md describes")
parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(NAMES)}; all by default")
parser.add_argument("--spacy-python", default=sys.executable, help="a Python that has spaCy and en_core_web_sm")

if __name__ == "__main__":
    options = parser.parse_args()
    if unknown := set(options.names) - set(NAMES):
        parser.error(f"no benchmark is called {', '.join(unknown)}; choose from {', '.join(NAMES)}")
    os.environ["TQDM_DISABLE"] = "1"
    print(f"{platform.platform()}, {CORES} cores, Python {platform.python_version()}")
    for name in options.names or NAMES:
        print(f"\n## {name}", flush=True)
        importlib.import_module(f"tests.benchmarks.{name}").run(options)
