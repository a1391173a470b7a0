#!/usr/bin/env python3
"""A Petri bot that tries R-pentominoes in random places, runs a round of each, and keeps those that gain."""

import json
import random
import sys
from typing import Any

import numpy

import petri

R_PENTOMINO = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)]
TRIES = 40


def choose(turn: dict[str, Any]) -> list[tuple[int, int]]:
    board, zone, me = turn["board"], turn["zone"], turn["you"]
    rule = f"{turn['rule']}:{'T' if board['wrap'] else 'P'}{board['width']},{board['height']}"
    states = numpy.zeros((board["height"], board["width"]), numpy.uint8)
    for player, cells in enumerate(turn["cells"], 1):
        for x, y in cells:
            states[y - board["y"], x - board["x"]] = player

    def lead_after(move: list[tuple[int, int]]) -> int:
        start = states.copy()
        for x, y in move:
            start[y - board["y"], x - board["x"]] = me
        end = petri.Pattern.from_numpy(start, rule).advance(turn["generations_per_round"]).to_numpy()
        return int((end == me).sum() - (end == 3 - me).sum())

    chance = random.Random(turn["round"])
    move: list[tuple[int, int]] = []
    while len(move) + len(R_PENTOMINO) <= turn["pieces"][me - 1]:
        options = [move]
        for _ in range(TRIES):
            left = zone["x"] + chance.randrange(zone["width"] - 2)
            top = zone["y"] + chance.randrange(zone["height"] - 2)
            shape = [(left + x, top + y) for x, y in R_PENTOMINO]
            if not any((x, y) in move or states[y - board["y"], x - board["x"]] for x, y in shape):
                options.append(move + shape)
        best = max(options, key=lead_after)
        if best is move:
            break
        move = best
    return move


for line in sys.stdin:
    print(json.dumps({"place": choose(json.loads(line))}), flush=True)
