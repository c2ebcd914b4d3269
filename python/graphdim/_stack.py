"""Many clouds in one call."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import numpy as np

from . import _core, _storage
from ._arrays import is_sparse
from ._clouds import Cloud, Reading, is_anndata, is_frame
from ._errors import Error, OptionError, UnsupportedInput
from ._estimate import Found, Methods, gathered, plan_of, run_clouds
from ._estimates import Estimates
from ._results import Failure
from ._run import Progress, Run

Named = list[tuple[Hashable, Any]]


def _along(array: Any, axis: int) -> Named:
    shape = _storage.shape_of(array)
    if len(shape) < 3:
        raise UnsupportedInput(
            f"a stack has three axes or more, but this has shape {shape}; call estimate"
        )
    if not -len(shape) <= axis < len(shape):
        raise OptionError(f"an array of shape {shape} has no axis {axis}")
    axis %= len(shape)

    def cloud(index: int) -> Any:
        if _storage.is_stored(array) and not _storage.is_dask(array):
            return _storage.StoredSlice(array, axis, index)
        piece = array[(slice(None),) * axis + (index,)]
        return piece if len(shape) == 3 else piece.reshape(piece.shape[0], -1)

    return [(index, cloud(index)) for index in range(shape[axis])]


def named_clouds(clouds: Any, axis: int | None) -> Named:
    if is_frame(clouds) or is_anndata(clouds) or is_sparse(clouds):
        raise UnsupportedInput("this is one cloud; call estimate, or estimate_groups")
    is_ragged = (
        isinstance(clouds, np.ndarray) and clouds.dtype == object and clouds.ndim == 1
    )
    if hasattr(clouds, "shape") and not is_ragged:
        return _along(clouds, axis or 0)
    if axis:
        raise OptionError(
            "axis is for one array; each item of a list or a dict is a cloud"
        )
    if isinstance(clouds, Mapping):
        return list(clouds.items())
    if isinstance(clouds, str) or not isinstance(clouds, Iterable):
        raise UnsupportedInput(
            "a stack is an array, a list of clouds or a dict of them"
        )
    return list(enumerate(clouds))


def subject_of(name: Hashable) -> str:
    return name if isinstance(name, str) else f"cloud {name}"


def read_each(named: Named, reading: Reading, may_sample: bool) -> list[Cloud | Error]:
    """A cloud that cannot be read loses no other."""
    clouds: list[Cloud | Error] = []
    for name, X in named:
        try:
            clouds.append(reading.cloud(X, subject_of(name), may_sample))
        except Error as cause:
            clouds.append(cause)
    return clouds


def _unread(name: Hashable, cause: Error, plan: _core.Plan) -> Found:
    kinds: dict[type, Any] = {OptionError: "option", UnsupportedInput: "unsupported"}
    kind = kinds.get(type(cause), "data")
    return (
        [
            Failure(method=each, error=str(cause), kind=kind, name=name)
            for each in plan.methods
        ],
        [f"{subject_of(name)}: {cause}"],
    )


def _run_here(
    named: Named, method: Methods, labels: Any, run: Run, options: dict[str, Any]
) -> list[Found]:
    reading, plan = plan_of(method, options, labels)
    read = [
        (name, cloud)
        for (name, _), cloud in zip(named, read_each(named, reading, True))
    ]
    usable = [(name, cloud) for name, cloud in read if isinstance(cloud, Cloud)]
    found = iter(
        run_clouds([c for _, c in usable], [name for name, _ in usable], plan, run)
    )
    return [
        next(found) if isinstance(cloud, Cloud) else _unread(name, cloud, plan)
        for name, cloud in read
    ]


def _run_on_dask(
    named: Named, method: Methods, labels: Any, run: Run, options: dict[str, Any]
) -> list[Found]:
    """One task a cloud, so that only results come back from the workers."""
    import dask

    plan_of(method, options, labels)  # a bad option fails here, not on each worker
    threads, seed = run.threads or 1, run.seed  # Dask already runs a task on each core

    def estimate_cloud(place: int, X: Any) -> Found:
        share = Run(threads, seed, progress=False)
        return _run_here([(names[place], X)], method, labels, share, options)[0]

    names = [name for name, _ in named]
    task = dask.delayed(estimate_cloud, pure=False)
    # Unoptimised graphs keep sharing a chunk that holds rows of several clouds.
    whole = [X.rechunk(-1).to_delayed(optimize_graph=False).item() for _, X in named]
    return list(dask.compute(*(task(place, X) for place, X in enumerate(whole))))


def estimate_stack(
    clouds: Any,
    method: Methods = "auto",
    *,
    axis: int | None = None,
    labels: Any = None,
    threads: int | None = 0,
    seed: int = 0,
    progress: Progress = None,
    **options: Any,
) -> Estimates:
    """Estimates many clouds side by side. Each gives what it would give alone.

    Parameters
    ----------
    clouds
        A list or a dict of clouds of any sizes, or an array of three axes or more. Dask
        arrays are estimated by Dask's scheduler, and so on a cluster's workers.
    method
        One name or several, as in `estimate_each`.
    axis
        The axis of an array that has a cloud at each index; by default the first. Of
        the other axes the first is the rows: axis 1 of (texts, layers, hidden) gives a
        cloud for each layer.
    labels
        Splits every cloud into groups, as in `estimate_groups`.
    **options
        Those of `estimate`.

    Returns
    -------
    Estimates
        In the clouds' order. A cloud that cannot be used leaves a `Failure` in its
        place and a `FailureWarning`, and loses no other.
    """
    named = named_clouds(clouds, axis)
    on_dask = named and all(_storage.is_dask(X) for _, X in named)
    run_all = _run_on_dask if on_dask else _run_here
    return gathered(
        run_all(named, method, labels, Run(threads, seed, progress), options), 2
    )
