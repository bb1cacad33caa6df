"""`rankmetrics-edu drill`, through pipes and in a pseudo-terminal."""

import os
import re
import subprocess
import sys
from contextlib import closing

import pytest

from rankmetrics_edu.mistakes import MISTAKES
from rankmetrics_edu.practice.drill import Drill, generate, terminal
from rankmetrics_edu.practice.progress_log import history

COMMAND = ["-m", "rankmetrics_edu", "drill", "--kind", "AP", "--seed", "3", "--count", "3"]


def first_problem():
    return Drill(kinds="ap", seed=3).question


def piped(typed, **environment):
    done = subprocess.run(
        [sys.executable, *COMMAND], input=typed, capture_output=True, env=os.environ | environment
    )
    assert (done.returncode, done.stderr) == (0, b"")
    return " ".join(done.stdout.decode("cp1252").split())


def test_a_whole_round_with_nonsense_through_a_cp1252_pipe():
    problem = first_problem()
    lines = ["", "½ish", "半分", problem.likely_wrong()[0][0], "SKIP", "17"]
    said = piped("\r\n".join(lines).encode() + b"\r\n", PYTHONIOENCODING="cp1252")
    assert "skip" in said.partition("Try again.")[0]
    assert said.count("Try again.") == 2
    assert MISTAKES["divide-by-hits"].doing in said
    assert all(step in said for step in problem.working)
    assert re.search(r"0\D+3\D+0%\D+1", said)
    assert "notebooks/04-average-precision.ipynb" in said
    assert [entry.ok for entry in history("drill")] == [False, None, False]


@pytest.mark.parametrize("ending", [b"", b"quit\n1\n"])
def test_leaving_early_keeps_the_answers_so_far(ending):
    said = piped(f"{first_problem().answer}\n".encode() + ending)
    assert re.search(r"1\D+1\D+100%", said)
    assert [entry.ok for entry in history("drill")] == [True]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminals")
@pytest.mark.parametrize("key", ["c", "d"])
def test_ctrl_c_and_ctrl_d_in_a_real_terminal(key):
    import pexpect

    environment = os.environ | {"TERM": "xterm"}
    with closing(pexpect.spawn(sys.executable, COMMAND, env=environment, timeout=120)) as child:
        child.expect_exact("> ")
        child.sendline("no idea")
        child.expect(r"again\.\s.*> ")
        child.sendline(str(first_problem().answer))
        child.expect(r"2 of 3.*> ")
        child.sendcontrol(key)
        # Python's readline misses a Ctrl-C that comes just before it waits for a key.
        if key == "c" and child.expect([pexpect.EOF, pexpect.TIMEOUT], timeout=15):
            child.sendcontrol(key)
        if not child.eof():
            child.expect(pexpect.EOF)
        ending = child.before.decode()
    assert child.exitstatus == 0
    assert "1 of 1 right" in ending
    assert "Traceback" not in ending
    assert [entry.ok for entry in history("drill")] == [True]


@pytest.mark.parametrize("room", [39, 79])
def test_each_mark_stands_under_its_rank_in_a_narrow_terminal_too(room):
    problem = generate("mrr", "middle", 1)
    lines = terminal.table(problem, room)
    ranks = next(line for line in lines if "1  2  3" in line)
    drawn = [line for line in lines if "  ." in line]
    assert max(map(len, lines)) <= room
    columns = [ranks.index(str(rank)) for rank in range(1, 9)]
    assert ["".join(line[c] for c in columns) for line in drawn] == [r.marks for r in problem.rows]
