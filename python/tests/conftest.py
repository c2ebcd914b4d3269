import os
import signal

import pytest

import graphdim as gd

os.environ["MPLBACKEND"] = "agg"


@pytest.fixture(scope="session")
def ball():
    """300 points of dimension 3, in 9 columns."""
    points = gd.add_redundant_coordinates(gd.sample("ball-3", 300, seed=1))
    points.flags.writeable = False
    return points


@pytest.fixture
def axes():
    figure = pytest.importorskip("matplotlib.figure")
    return lambda: figure.Figure().subplots()


@pytest.fixture(autouse=True, scope="session")
def ctrl_c_is_heard():
    """A job that a shell starts in the background ignores it."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
