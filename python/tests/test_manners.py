import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import graphdim as gd


class Enough(Exception):
    pass


@pytest.fixture(scope="module")
def slow():
    """Its search takes many seconds, so no test lets it finish."""
    return gd.sample("gaussian-64", 150_000).astype("f4")


@pytest.mark.parametrize("stacked", [False, True])
def test_ctrl_c_stops_a_call_while_other_threads_run(slow, stacked):
    """The timer can only fire while the GIL is free."""
    timer = threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT))
    timer.start()
    with pytest.raises(KeyboardInterrupt) as caught:
        gd.estimate_stack([slow[:100_000]] * (1 + stacked), "mle", threads=2)
    assert "run_clouds" in [entry.name for entry in caught.traceback]


def test_a_callback_sees_progress_and_can_stop_the_call(slow):
    def stop(stage, fraction):
        raise Enough(stage, fraction)

    with pytest.raises(Enough) as caught:
        gd.twonn(slow, progress=stop)
    stage, fraction = caught.value.args
    assert stage and 0 <= fraction <= 1


def test_the_bar_is_drawn_and_wiped(slow, capsys):
    timer = threading.Timer(0.6, os.kill, (os.getpid(), signal.SIGINT))
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        gd.knn_graph(slow, 5, threads=1, progress=True)
    *_, bar, blank, end = capsys.readouterr().err.split("\r")
    assert bar.startswith("graphdim: ") and "%" in bar
    assert blank.isspace() and not end


def test_threads_and_fork(ball):
    alone = gd.mle(ball, threads=2)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(gd.mle, [ball] * 8)) == [alone] * 8
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map(gd.mle, [ball] * 2) == [alone] * 2


def test_joblib(ball):
    joblib = pytest.importorskip("joblib")
    results = joblib.Parallel(2)(joblib.delayed(gd.mle)(ball, k=k) for k in (5, 9))
    assert results == [gd.mle(ball, k=k) for k in (5, 9)]


def test_only_numpy_is_imported_and_the_exit_is_clean():
    program = (
        "import sys, graphdim as gd; kept = gd.estimate(gd.sample('cube-2', 99));"
        "print(*{'scipy', 'pandas', 'sklearn', 'matplotlib', 'torch', 'dask'} & set(sys.modules))"
    )
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    )
    assert (done.stdout.strip(), done.stderr) == ("", "")
