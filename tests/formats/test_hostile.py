"""Each hostile input gets an answer or a short refusal, within limits on memory and processor time."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from formats import hostile

pytest.importorskip("resource")


def test_hostile_inputs(tmp_path):
    (secret := tmp_path / "secret").write_text("424242")
    environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[1]), "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-m", hostile.__name__, secret]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    outcomes = json.loads(done.stdout)
    wrong = {
        name: said
        for name, (_, _, wanted) in hostile.cases(secret).items()
        if re.search("^FAULT|enough memory|424242", said := outcomes[name][0]) or not re.search(wanted, said)
    }
    assert (wrong, done.stderr) == ({}, "")
