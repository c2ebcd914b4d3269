"""The grid's ratios as an SVG picture: a panel for each kind of data and each k."""

import math

KS = ["k = 1", "k = 10", "k = 100", "k = n/4", "Tree"]
WIDTH, HEIGHT, GAP, LEFT, TOP = 27, 16, 10, 100, 40


def bar(rows: int, k: int) -> float:
    """For a large k, measuring the distances is the whole job."""
    return 1 if 8 * k > rows else 2


def panel_of(result: dict) -> int:
    rows, k = result["rows"], result["k"]
    return {0: 4, 1: 0, 10: 1}.get(k, 3 if k == rows // 4 else 2)


def shade(result: dict) -> str:
    """Orange below the bar and blue above, darker the farther from it."""
    excess = math.log2(result["ratio"] / bar(result["rows"], result["k"]))
    if excess < 0:
        return f"hsl(25,90%,{max(55, 82 + 25 * excess):.0f}%)"
    return f"hsl(210,65%,{max(62, 92 - 8 * excess):.0f}%)"


def short(count: int) -> str:
    if count >= 10**6:
        return f"{count // 10**6}M"
    return f"{count // 1000}k" if count >= 1000 else str(count)


def text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x:g}" y="{y + 12:g}" text-anchor="{anchor}">{words}</text>'


def draw(results: list[dict]) -> str:
    kinds = list(dict.fromkeys(result["kind"] for result in results))
    rows = sorted({result["rows"] for result in results})
    columns = sorted({result["columns"] for result in results})
    across, down = len(columns) * WIDTH + GAP, len(rows) * HEIGHT + GAP
    parts = [text(LEFT - 4, TOP - HEIGHT, "Rows \\ columns", "end")]
    for panel, title in enumerate(KS):
        left = LEFT + panel * across
        parts.append(text(left + (across - GAP) / 2, 4, title))
        for j, count in enumerate(columns):
            parts.append(text(left + (j + 0.5) * WIDTH, TOP - HEIGHT, short(count)))
    for line, kind in enumerate(kinds):
        top = TOP + line * down
        parts.append(text(2, top, kind, "start"))
        for i, count in enumerate(rows):
            parts.append(text(LEFT - 4, top + i * HEIGHT, short(count), "end"))
    for result in results:
        x = LEFT + panel_of(result) * across + columns.index(result["columns"]) * WIDTH
        y = TOP + kinds.index(result["kind"]) * down
        y += rows.index(result["rows"]) * HEIGHT
        ratio = result["ratio"]
        label = f"{ratio:.1f}" if ratio < 9.95 else f"{ratio:.0f}"
        parts.append(
            f'<path d="M{x} {y}h{WIDTH - 1}v{HEIGHT - 1}H{x}z" fill="{shade(result)}"/>'
            + text(x + WIDTH / 2, y, (">" if result["is_bound"] else "") + label)
        )
    size = f"{LEFT + len(KS) * across} {TOP + len(kinds) * down}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size}" font-size="10" '
        'font-family="sans-serif">\n<rect width="100%" height="100%" fill="white"/>\n'
        + "\n".join(parts)
        + "\n</svg>\n"
    )
