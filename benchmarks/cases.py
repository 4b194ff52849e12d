"""Compares `feltwatch score --batch` with the `expect` on each line: python -m benchmarks.cases FILE..."""

import json
import subprocess
import sys
from pathlib import Path


def disagreements(path: Path) -> int:
    command = [sys.executable, "-m", "feltwatch", "score", "--batch", str(path), "--json"]
    results = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.splitlines()
    wrong = 0
    for number, (case, result) in enumerate(zip(path.read_bytes().splitlines(), results, strict=True), 1):
        expected, got = json.loads(case)["expect"], json.loads(result)
        if differing := [key for key in expected if got.get(key) != expected[key]]:
            wrong += 1
            print(f"{path} line {number} differs in {', '.join(differing)}")
    print(f"{path.name}: {len(results) - wrong} of {len(results)} as expected")
    return wrong


if __name__ == "__main__":
    sys.exit(__doc__ if len(sys.argv) < 2 else sum(disagreements(Path(name)) for name in sys.argv[1:]) > 0)
