"""A long solve leaves Python free, and can be stopped."""

import os
import signal
import threading
import time
from concurrent.futures import ProcessPoolExecutor

import pytest

import impasse

# The example and the bound are far from meeting here.
ENDLESS = {"board": "30x30", "pieces": {"Y5": "most"}, "remove": "a1,b2,k7", "gaps": "any"}


def test_running_out_of_time_is_an_answer() -> None:
    assert not impasse.tile(**ENDLESS, time_limit=0.1).is_complete


def test_another_thread_runs_and_its_ctrl_c_stops_the_solver() -> None:
    # The timer needs the GIL to send its signal.
    threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        impasse.tile(**ENDLESS, time_limit=120)

    def is_idle() -> bool:
        before = time.process_time()
        time.sleep(0.3)
        return time.process_time() - before < 0.01

    assert any(is_idle() for _ in range(100))
    assert impasse.tile("2x3", count=True).count == 3


def test_answers_come_back_from_other_processes() -> None:
    with ProcessPoolExecutor(2) as pool:
        verdicts = [answer.verdict for answer in pool.map(impasse.tile, ["3x3", "3x4", "3xn"])]
    assert verdicts == ["impossible", "possible", "depends"]
