"""The Slurm script, against an `sbatch` that runs each job at once."""

import json
import os
import subprocess
import sys

import pytest
from conftest import PROGRAM, ROOT

SBATCH = f"""#!{sys.executable}
import os, subprocess, sys
options = dict(word[2:].partition("=")[::2] for word in sys.argv[1:] if "=" in word)
script = next(at for at, word in enumerate(sys.argv) if word.endswith(".sh"))
first, last = map(int, options.get("array", "0-0").split("-"))
assert last < 3, "Invalid job array specification"
job = str(os.getpid())
with open(os.path.join(options["chdir"], "jobs"), "a") as jobs:
    print(job, options.get("dependency", ""), file=jobs)
for task in range(first, last + 1):
    given = dict(SLURM_JOB_ID=job, SLURM_ARRAY_TASK_ID=str(task), SLURM_CPUS_ON_NODE="7")
    subprocess.run(sys.argv[script:], cwd=options["chdir"], env=os.environ | given, stdout=sys.stderr)
print(job + ";cluster")
"""


@pytest.fixture
def submit(tmp_path):
    programs = {
        "sbatch": SBATCH,
        "scontrol": "#!/bin/sh\necho 'MaxArraySize            = 3'\n",
        "spy": f'#!/bin/sh\necho "$@" >>calls\nexec "{PROGRAM}" "$@"\n',
    }
    for name, text in programs.items():
        (tmp_path / name).write_text(text)
        (tmp_path / name).chmod(0o755)

    def run(*arguments, **variables):
        variables |= {"PATH": f"{tmp_path}:{os.environ['PATH']}", "LINEFREE": "spy"}
        subprocess.run([ROOT / "examples/slurm-count.sh", *arguments, tmp_path / "q"], env=variables, check=True)
        return json.loads((tmp_path / "q/count.json").read_text())

    return run


def test_more_shards_than_an_array_holds_use_the_whole_allocation(submit, tmp_path):
    assert submit("14", "7")["count"] == "365596"
    calls = (tmp_path / "q/calls").read_text().splitlines()
    assert len(calls) == 8
    assert all("--threads 7" in call for call in calls)
    *arrays, merge = (line.split() for line in (tmp_path / "q/jobs").read_text().splitlines())
    assert merge[1].split(":") == ["afterany", *(array[0] for array in arrays)]


def test_a_run_that_was_begun_with_split_1_is_finished_with_it(submit, tmp_path, linefree):
    (tmp_path / "q").mkdir()
    linefree("queens", "count", 13, "--split", 1, "--shard", "2/3", "--checkpoint", tmp_path / "q/shard-2.ckpt")
    result = submit("13", "3")
    assert (result["count"], result["split"]) == ("73712", 1)


def test_shards_on_a_device(submit, tmp_path):
    assert submit("12", "2", DEVICE="0")["count"] == "14200"
    assert "device=" in (tmp_path / "q/shard-1.ckpt").read_text()
