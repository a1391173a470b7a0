#!/usr/bin/env python3
"""Plots how much ash a soup leaves against how dense it was: density_sweep.py [PICTURE]"""

import sys

from matplotlib.figure import Figure  # type: ignore

import petri

SIDE = 512
GENERATIONS = 2000

densities = [step / 40 for step in range(41)]
ash = [petri.soup(SIDE, SIDE, density).advance(GENERATIONS).population / SIDE**2 for density in densities]

figure = Figure(layout="constrained")
axes = figure.subplots()
axes.plot(densities, ash, marker="o")
axes.set(xlabel="Density of the soup", ylabel=f"Density after {GENERATIONS:,} generations")
figure.savefig(sys.argv[1] if len(sys.argv) > 1 else "density.png")
print(f"The most ash is {max(ash):.4f} of the board, from a soup of {densities[ash.index(max(ash))]}")
