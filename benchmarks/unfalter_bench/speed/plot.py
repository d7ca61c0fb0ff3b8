"""Time per word against the stream's length, for unfalter and its peers."""

import io

from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

from unfalter_bench.speed.figures import CONTENDERS, Report


def draw(report: Report, kind: str) -> bytes:
    """The picture's file, as a png, an svg or a pdf."""
    curve = report["compare"]["curve"]
    figure = Figure(figsize=(8, 4.2), dpi=100, layout="constrained")
    axes = figure.subplots()
    for key, name in CONTENDERS.items():
        if times := curve["median_us"].get(key):
            axes.loglog(curve["words"], times, "--" if key == "invoke" else "-", label=name)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    threads = report["threads"]
    axes.set(
        title=f"{report['cpu']}, {threads} thread{'s' * (threads > 1)}",
        xlabel="Words in the stream",
        ylabel="Median time per word (\u00b5s)",
        ylim=(min(100, axes.get_ylim()[0]), None),
    )
    axes.grid(which="both", alpha=0.2)
    figure.legend(loc="outside lower center", ncols=3, frameon=False)
    picture = io.BytesIO()
    figure.savefig(picture, format=kind)
    return picture.getvalue()
