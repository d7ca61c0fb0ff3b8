"""The results page's figures."""

import numpy as np
from matplotlib.figure import Figure

from unfalter_bench.studies.results.markdown import Studies
from unfalter_bench.studies.results.tables import PAPER, SCHEMES, WAIT_LOSSES


def wait_rules(studies: Studies) -> Figure:
    """Streaming F1 and edit overhead against waiting time, for each way of deciding to wait."""
    curves = {name: studies[run]["head"] for run, name in WAIT_LOSSES.items()}
    curves["Confidence threshold"] = studies["error"]["confidence"]
    curves["Fixed lookahead"] = studies["error"]["lookahead"]
    figure = Figure(figsize=(10, 4), layout="constrained")
    panels = {"streaming_f1": "Streaming F1", "edit_overhead": "Edit overhead"}
    for axes, (key, title) in zip(figure.subplots(1, 2), panels.items(), strict=True):
        for (name, points), marker in zip(curves.items(), "s^oxD", strict=True):
            times = [point["waiting_time"] for point in points]
            axes.plot(times, [point[key] for point in points], marker=marker, label=name)
        axes.set(xlabel="Waiting time (words)", ylabel=title)
        axes.grid(alpha=0.3)
    figure.axes[1].legend()
    return figure


def errors_by_kind(studies: Studies) -> Figure:
    """The paper's Figure 3."""
    bars = {name: studies[run]["lookahead"][0] for run, name in SCHEMES.items()}
    bars |= {"Streaming": studies["error"]["dev"], "switchboard": studies["switchboard"]["dev"]}
    kinds = list(PAPER["table_2"])
    figure = Figure(figsize=(10, 3.5), layout="constrained")
    axes = figure.subplots()
    for index, (name, scores) in enumerate(bars.items()):
        rates = [100 * scores["errors_by_kind"].get(kind, 0) for kind in kinds]
        drawn = axes.bar(np.arange(len(kinds)) + 0.21 * (index - 1.5), rates, 0.21, label=name)
        axes.bar_label(drawn, fmt="%.1f", fontsize=7)
    axes.set_xticks(range(len(kinds)), kinds)
    axes.set_ylabel("Steps with a wrong label (%)")
    axes.legend()
    return figure
