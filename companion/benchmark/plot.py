"""Plots the sweep of the limits."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure

_COLUMNS = 3
_TITLES = {
    "height": "Lens above the table (cm), 55 cm back",
    "sheen": "Sheen from 22 cm up (1 whites out)",
    "blotches": "Coloured grain (grey levels)",
    "hinge": "Half folded (degrees each side rises)",
    "fill": "Distance (share of the frame spanned)",
    "blur": "Blur (sigma in pixels)",
    "quality": "JPEG quality",
    "warmth": "Colour of light (blue to amber)",
    "brightness": "Exposure (white as a share of full scale)",
    "glare": "Glare (1 whites out)",
    "shadow": "Shadow (share of light taken)",
    "folds": "Folds (columns of displacement)",
    "lens": "Lens distortion at the frame's corner",
    "ground": "Ground colour",
    "chip_depth": "Chip shade (bright to nearly black)",
    "chip_style": "Chip style",
    "off_centre": "Chips off centre (spaces)",
    "crowding": "Share of spaces with a chip",
    "arms": "Arms over the board",
    "clutter": "Lids, cards and mugs",
}
_OUTCOMES = {"exact": "#2a7f62", "some spaces ?": "#a9cfe8", "not found": "#c9c9c9", "a false space": "#d1495b"}


def plot_limits(rows: Sequence[Mapping[str, Any]], path: Path) -> None:
    sweeps = [(name, list(group)) for name, group in groupby(rows, key=lambda row: row["measure"])]
    figure = Figure(figsize=(12, 15), layout="constrained")
    *panels, key = figure.subplots(len(sweeps) // _COLUMNS + 1, _COLUMNS).flat
    for panel, (name, sweep) in zip(panels, sweeps, strict=False):
        total, found, exact, misread = (
            np.array([row[part] for row in sweep]) for part in ("pictures", "found", "exact", "misread")
        )
        shares = 100 * np.array([exact, found - exact - misread, total - found, misread]) / total
        for share, top, (outcome, colour) in zip(shares, shares.cumsum(axis=0), _OUTCOMES.items(), strict=True):
            panel.bar([str(row["value"]) for row in sweep], share, bottom=top - share, color=colour, label=outcome)
        panel.set_title(_TITLES[name], fontsize=11)
        panel.tick_params(labelsize=8)
        panel.tick_params("x", labelrotation=30 if name == "ground" else 0)
        panel.set_ylim(0, 100)
    key.legend(*panels[0].get_legend_handles_labels(), loc="center", title="% of drawn pictures", frameon=False)
    key.axis("off")
    figure.savefig(path, dpi=90)
