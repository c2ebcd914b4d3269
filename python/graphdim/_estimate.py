"""The calls that estimate one cloud."""

import inspect
import warnings
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

from . import _core
from ._clouds import Cloud, Reading, split_options
from ._errors import FailureWarning, OptionError
from ._estimates import Estimates
from ._results import Estimate, Failure, outcome_of
from ._run import Progress, Run, plain
from ._simulation import Calibration

Methods: TypeAlias = str | Iterable[str] | Mapping[str, Mapping[str, Any]]
"""A name, "all", several names, or names with the options of each."""

Found: TypeAlias = tuple[list[Estimate | Failure], list[str]]
"""One cloud's outcomes, and the failures to warn of."""


def names_and_options(
    methods: Methods, options: dict[str, Any]
) -> tuple[list[str], dict[str, Any]]:
    if isinstance(methods, str):
        return [methods], options
    if isinstance(methods, Mapping):
        options = options | {
            f"{name}.{option}": plain(value)
            for name, own in methods.items()
            for option, value in own.items()
        }
    names = list(methods) if isinstance(methods, Iterable) else [methods]
    if not all(isinstance(name, str) for name in names):
        raise OptionError(
            f"methods go by their names, such as 'mle', not by {methods!r:.60}"
        )
    return names, options


def plan_of(
    methods: Methods, options: Mapping[str, Any], labels: Any = None
) -> tuple[Reading, _core.Plan]:
    reading, rest = split_options(options, labels)
    table = rest.pop("calibration", None)
    if table is None:
        return reading, _core.make_plan(*names_and_options(methods, rest), None)
    if not isinstance(table, Calibration):
        raise OptionError("calibration takes what calibrate or load_calibration gives")
    names, rest = names_and_options([] if methods == "auto" else methods, rest)
    return reading, _core.make_plan(names, rest, _core.parse_calibration(table.text))


def run_clouds(
    clouds: Sequence[Cloud], names: Sequence[Hashable], plan: _core.Plan, run: Run
) -> list[Found]:
    with run:
        raw = _core.run_stack([cloud.core for cloud in clouds], plan, run)
    found = []
    for cloud, name, (outcomes, unexpected) in zip(clouds, names, raw):
        for fields in outcomes:
            fields["name"] = name
            if cloud.labels:
                fields["group"] = cloud.labels.get(fields["group"])
        found.append((list(map(outcome_of, outcomes)), unexpected))
    return found


def gathered(found: Sequence[Found], stacklevel: int) -> Estimates:
    """Warns once for all that failed."""
    failures = [message for _, unexpected in found for message in unexpected]
    if failures:
        more = " (.failures has the others)" * (len(failures) > 1)
        warnings.warn(failures[0] + more, FailureWarning, stacklevel + 1)
    return Estimates(one for outcomes, _ in found for one in outcomes)


def _run_several(
    X: Any, methods: Methods, labels: Any, run: Run, options: dict[str, Any]
) -> Estimates:
    reading, plan = plan_of(methods, options, labels)
    found = run_clouds([reading.cloud(X, may_sample=True)], [None], plan, run)
    [(outcomes, _)] = found
    if outcomes and not any(outcomes):
        outcomes[0].get()  # raises its error
    return gathered(found, stacklevel=3)


def estimate(
    X: Any,
    method: str = "auto",
    *,
    threads: int | None = 0,
    seed: int = 0,
    progress: Progress = None,
    **options: Any,
) -> Estimate:
    """The intrinsic dimension of the rows of X.

    Parameters
    ----------
    X
        One point a row: an array of any real type, a list, a torch tensor, a pandas
        frame, a SciPy sparse matrix, an AnnData, or an HDF5, zarr or Dask array.
    method
        One of `methods()`. The default needs no tuning.
    threads
        0 uses every core that the process may. The result is the same.
    seed
        Seeds subsamples and the order of ties.
    progress
        By default a call of more than two seconds draws a bar in a terminal or a
        notebook. True and False force that, and a function gets (stage, fraction).
    **options
        The method's own, such as `k=20`, and these:

        - `metric`: "euclidean", "cosine", "manhattan", "chebyshev" or "hamming".
        - `standardize`: give each column a variance of 1.
        - `period`: one length for all columns or one for each; 0 is not periodic.
        - `time_window`: rows at most so far apart are never neighbours.
        - `embed`, `lag`, `stride`: X is a series, to embed with that many delays.
        - `input`: "distances" for a square or condensed matrix, or "neighbors" for
          each point's distances to its neighbours. With those go `squared`, and
          `indices`, `self_column`, `sampled_queries` and `euclidean`.
        - `layer`, `obsm`: which matrix of an AnnData to use, in place of its X.

    Raises
    ------
    ValueError
        A `DataError`, `OptionError` or `UnsupportedInput` that names the cause.

    Examples
    --------
    >>> import graphdim as gd
    >>> gd.estimate(gd.sample("swiss-roll", 1000), "mle", k=10).dimension
    2
    """
    reading, plan = plan_of(method, options)
    embed = plain(options.get("embed"))
    if len(plan.methods) > 1 or (isinstance(embed, Sequence) and len(embed) > 1):
        raise OptionError("estimate gives one result; for several, call estimate_each")
    cloud = reading.cloud(X, may_sample=True)
    [([outcome], _)] = run_clouds([cloud], [None], plan, Run(threads, seed, progress))
    return outcome.get()


def estimate_each(
    X: Any,
    methods: Methods,
    *,
    threads: int | None = 0,
    seed: int = 0,
    progress: Progress = None,
    **options: Any,
) -> Estimates:
    """Several methods on one cloud, from one search.

    `methods` is a list of names, or a dict such as `{"mle": {"k": 5}, "twonn": {}}`. A
    keyword goes to every method that has it; the others are those of `estimate`. A method
    that fails leaves a `Failure` and a warning. If all do, the first error is raised.
    """
    return _run_several(X, methods, None, Run(threads, seed, progress), options)


def estimate_all(
    X: Any,
    *,
    threads: int | None = 0,
    seed: int = 0,
    progress: Progress = None,
    **options: Any,
) -> Estimates:
    """`estimate_each` with every method. Those that refuse the input give no warning."""
    return _run_several(X, "all", None, Run(threads, seed, progress), options)


def estimate_groups(
    X: Any,
    labels: Any,
    method: Methods = "auto",
    *,
    threads: int | None = 0,
    seed: int = 0,
    progress: Progress = None,
    **options: Any,
) -> Estimates:
    """One estimate for each label, in the labels' order.

    `labels` has one for each row, or names a column of a data frame or of an AnnData's
    `obs`. Most methods read higher with more points, so to compare groups pass
    `equal_size=True`, or a `size`. A group of fewer than `min_size` (30) points is a
    `Failure`. The other keywords are those of `estimate`.
    """
    return _run_several(X, method, labels, Run(threads, seed, progress), options)


def classify(X: Any, calibration: Calibration, **options: Any) -> Estimate:
    """The estimate by your own `Calibration`. It takes `priors`, `cap` and the keywords
    of `estimate`."""
    return estimate(X, calibration=calibration, **options)


class Method(NamedTuple):
    """A method: its name in `estimate`, its function here, and its options' defaults."""

    name: str
    function: str
    summary: str
    options: dict[str, Any]


def methods() -> list[Method]:
    """The methods for any data, which "all" stands for. The first is the default."""
    return [Method(*each) for each in _core.methods()]


def discrete_methods() -> list[Method]:
    """Those for lattices, sequences and bits alone, which count identical rows."""
    return [Method(*each) for each in _core.discrete_methods()]


class MethodFunction(Protocol):
    def __call__(self, X: Any, **options: Any) -> Estimate: ...


def function_of(method: Method) -> MethodFunction:
    """Such as `twonn(X)`, with the options in its signature for `help` and completion."""

    def call(X: Any, **options: Any) -> Estimate:
        return estimate(X, method.name, **options)

    points, others = inspect.signature(call).parameters.values()
    own = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default)
        for name, default in method.options.items()
    ]
    vars(call)["__signature__"] = inspect.signature(call).replace(
        parameters=[points, *own, others]
    )
    call.__name__ = call.__qualname__ = method.function
    call.__module__ = "graphdim"
    call.__doc__ = (
        f'{method.summary}.\n\nThe same as `estimate(X, "{method.name}", ...)`.'
    )
    return call
