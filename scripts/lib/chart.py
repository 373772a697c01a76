"""Turn the benchmark's JSON lines into the chart and the table of the performance page. scripts/chart runs it."""

import json
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

Row = dict[str, Any]

# Each line of the table: its label, then patterns for the group and the operation of its rows, and their peer.
LINES = [
    ("mxv, repeated", "mxv", "mxv float", "cuSPARSE"),
    ("mxv, repeated, double", "mxv", "mxv double", "cuSPARSE"),
    ("mxv, first call", "mxv", "First mxv float", "cuSPARSE"),
    ("LinearOperator", "mxv", "LinearOperator", "cuSPARSE"),
    ("blas::Analysis, spmv", "mxv", "blas::Analysis", "cuSPARSE"),
    ("blas::spmv, with its checks", "mxv", "blas::spmv", "cuSPARSE"),
    ("SpGEMM", "spgemm", "SpGEMM", "cuSPARSE"),
    ("SpMM, 8 to 256 columns", "spmm", "SpMM .*", "cuSPARSE"),
    ("SDDMM, 8 to 256 columns", "sddmm", "SDDMM .*", "cuSPARSE"),
    ("Untuned families: mxv", "untuned", "mxv float", "cuSPARSE"),
    ("Kronecker products: mxv", "kronecker", "mxv float", "cuSPARSE"),
    ("Untuned and Kronecker: SpMM", "untuned|kronecker", "SpMM .*", "cuSPARSE"),
    ("Real graphs: mxv", "graphs", "mxv float", "cuSPARSE"),
    ("Real graphs: SpGEMM", "graphs", "SpGEMM", "cuSPARSE"),
    ("Real graphs: SpMM", "graphs", "SpMM 32", "cuSPARSE"),
    ("BFS", "bfs", "BFS", "Gunrock (stated)"),
    ("PageRank, one iteration", "pagerank", "PageRank .*", "Gunrock (stated)"),
    ("Components", "algorithms", "Components.*", "cuGraph (stated)"),
    ("Strong components", "algorithms", "Strong components.*", "cuGraph (stated)"),
    ("Triangles", "algorithms", "Triangles.*", "cuGraph (stated)"),
    ("k-truss", "algorithms", "k-truss.*", "cuGraph (stated)"),
    ("Core numbers", "algorithms", "Core numbers.*", "cuGraph (stated)"),
    ("Betweenness", "algorithms", "Betweenness.*", "cuGraph (stated)"),
    ("Louvain", "algorithms", "Louvain.*", "cuGraph (stated)"),
    ("Leiden", "algorithms", "Leiden.*", "cuGraph (stated)"),
    ("Jaccard", "algorithms", "Jaccard.*", "cuGraph (stated)"),
    ("Walks", "algorithms", "Walks.*", "cuGraph (stated)"),
    ("Sampling", "algorithms", "Sampling.*", "cuGraph (stated)"),
    ("Other operations", "operations", "(ewise_add|select|apply|transpose|extract|build).*", "SuiteSparse"),
    ("Products on your own semiring", "semirings", ".*", "the built-in"),
    ("On the CPU: products", "cpu", "CPU .*", "SuiteSparse"),
    ("On the CPU: the C API", "c_api", "C API .*", "SuiteSparse"),
]

CAPTION = """A dot is one case. The bar and the number are their geometric mean.
SuiteSparse runs on the CPU. Stated times were measured separately."""

# The background is clear, and each colour has a contrast of about 4 to 1 on both white and near-black.
INK, BLUE, ORANGE = "#737c87", "#2f7fdb", "#cc6318"
STYLE = {
    **dict.fromkeys(["text.color", "xtick.color", "ytick.color", "grid.color"], INK),
    **{f"axes.spines.{side}": False for side in ("left", "right", "top", "bottom")},
    "font.size": 9,
    "svg.fonttype": "none",
    "svg.hashsalt": "rigblas",  # The same data then give the same file.
}


@dataclass
class Line:
    """A line of the table, and the cases that it sums up."""

    label: str
    peer: str
    cases: list[Row]

    @property
    def ratios(self) -> list[float]:
        return [case["ratio"] for case in self.cases]


def read_lines(path: Path) -> list[Line]:
    """Gather the cases of each of LINES. End the program unless the run was whole."""
    rows = [json.loads(text) for text in path.read_text().splitlines()]
    if failures := [row for row in rows if "failed" in row]:
        sys.exit(f"chart: {path} has failures: {failures}")
    lines = []
    for label, group, operation, peer in LINES:
        rivals = [row for row in rows if row.get("peer") == peer and re.fullmatch(group, row["group"])]
        cases = [row for row in rivals if re.fullmatch(operation, row["operation"])]
        if not cases:
            sys.exit(f"chart: {path} has no rows for '{label}'")
        lines.append(Line(label, peer, cases))
    return lines


def figure(value: float) -> str:
    """Round to three significant digits."""
    return f"{value:#.3g}".rstrip(".") if value < 999 else f"{value:.0f}"


def table(lines: list[Line]) -> str:
    """Return the Markdown table."""
    text = "| Operation | Peer | Cases | Mean | Worst | Worst on | Time there, ms |\n|---|---|--:|--:|--:|---|--:|\n"
    for line in lines:
        worst = min(line.cases, key=lambda case: case["ratio"])
        ratios = f"{figure(geometric_mean(line.ratios))} | {figure(worst['ratio'])}"
        where = f"`{worst['input']}` | {figure(worst['ms'])}"
        text += f"| {line.label} | {line.peer} | {len(line.cases)} | {ratios} | {where} |\n"
    return text


def draw_panel(axes: Axes, lines: list[Line], base: int) -> None:
    """Draw a dot for each case and a bar at each mean, on a logarithmic axis."""
    for y, line in enumerate(lines):
        mean = geometric_mean(line.ratios)
        colours = [BLUE if ratio >= 1 else ORANGE for ratio in line.ratios]
        axes.scatter(line.ratios, [y] * len(line.cases), c=colours, s=26, alpha=0.7, linewidths=0, zorder=2)
        axes.scatter(mean, y, c=INK, marker="|", s=170, linewidths=2, zorder=3)
        axes.text(1.1, y, figure(mean), transform=axes.get_yaxis_transform(), ha="right", va="center")
    axes.set_xscale("log", base=base)
    axes.xaxis.set_major_formatter("{x:g}x")
    axes.minorticks_off()
    axes.set_ylim(len(lines) - 0.5, -0.5)
    axes.tick_params(length=0)
    axes.grid(axis="x", alpha=0.25)
    axes.axvline(1, color=INK, linewidth=1)


def draw(lines: list[Line], path: Path) -> None:
    """Write the chart: the products against cuSPARSE above, and the rest below."""
    products = [line for line in lines if line.peer == "cuSPARSE"]
    others = [line for line in lines if line.peer != "cuSPARSE"]
    with rc_context(STYLE):
        chart = Figure(figsize=(8, 1.3 + 0.22 * len(lines)), layout="constrained")
        upper, lower = chart.subplots(2, height_ratios=[len(products), len(others)])
        draw_panel(upper, products, 2)
        upper.set_yticks(range(len(products)), [line.label for line in products])
        upper.set_title("Times as fast as cuSPARSE", loc="left", weight="bold")
        draw_panel(lower, others, 10)
        lower.set_yticks(range(len(others)), [f"{line.label} / {line.peer}" for line in others])
        lower.set_title("Times as fast as other peers", loc="left", weight="bold")
        chart.supxlabel(CAPTION, size="medium")
        chart.savefig(path, transparent=True, metadata={"Date": None})


def main(data: Path, docs: Path) -> None:
    """Redraw the chart in `docs`, and replace the table on its page."""
    lines = read_lines(data)
    summary = table(lines)
    page = docs / "performance.md"
    text, found = re.subn(r"^\| Operation \| Peer \|.*\n(\|.*\n)+", summary, page.read_text(), flags=re.MULTILINE)
    if found != 1:
        sys.exit(f"chart: {page} must have one table that begins with '| Operation | Peer |'")
    draw(lines, docs / "performance.svg")
    page.write_text(text)
    print(summary, end="")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
