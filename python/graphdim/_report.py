"""The page of plots."""

import html
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from . import _core
from ._clouds import Cloud, split_options
from ._estimate import Methods, names_and_options
from ._run import Progress, Run
from ._stack import named_clouds, read_each, subject_of


class Report(str):
    """The HTML of a page that loads nothing else. A notebook shows it in a frame."""

    __slots__ = ()

    def save(self, path: str | os.PathLike[str]) -> None:
        Path(path).write_text(self, encoding="utf-8")

    def __repr__(self) -> str:
        return "A graphdim report. Call .save(path), and open that file in a browser."

    def _repr_html_(self) -> str:
        frame = '<iframe style="width:100%;height:900px;border:0" srcdoc="{}"></iframe>'
        return frame.format(html.escape(self))


def html_report(
    X: Any,
    methods: Methods = "all",
    *,
    axis: int | None = None,
    labels: Any = None,
    title: str = "",
    noun: str = "cloud",
    threads: int | None = 0,
    seed: int = 0,
    progress: Progress = None,
    **options: Any,
) -> Report:
    """A page with the answer, its posterior, the scales, the methods and the local dimension.

    X is one cloud, a dict of clouds, or with `axis` a stack as in `estimate_stack` (0 for a
    list). `noun` says what one cloud is, such as "layer". The first method gives the
    answer. The other keywords are those of `estimate_groups`.
    """
    reading, rest = split_options(options, labels)
    if axis is None and not isinstance(X, Mapping):
        clouds, unusable = [reading.cloud(X, "the points").core], []
    else:
        named = [
            (f"{noun} {name}" if isinstance(name, int) else name, each)
            for name, each in named_clouds(X, axis)
        ]
        read = list(zip(named, read_each(named, reading, may_sample=False)))
        clouds = [each.core for _, each in read if isinstance(each, Cloud)]
        unusable = [
            (subject_of(name), str(each))
            for (name, _), each in read
            if not isinstance(each, Cloud)
        ]
    names, rest = names_and_options(methods, rest)
    with Run(threads, seed, progress) as run:
        return Report(
            _core.html_report(clouds, unusable, names, rest, title, noun, run)
        )
