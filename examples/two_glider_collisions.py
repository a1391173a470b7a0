#!/usr/bin/env python3
"""Lists what two gliders can make, and one way to make each."""

import itertools

import petri

GLIDER = petri.Pattern("bo$2bo$3o!")  # It flies down and to the right.
FAR = 12

ways: dict[tuple[tuple[str, int], ...], petri.Pattern] = {}
for head_on, lane, delay in itertools.product((False, True), range(-8, 9), range(16)):
    other = GLIDER.advance(delay)
    other = other.turn(2).shift(FAR + lane, FAR) if head_on else other.turn(1).shift(FAR + 8 + lane, -8)
    pair = GLIDER.shift(-8, -8) | other
    ash = pair.census()
    if ash != {"xq4_153": 2}:  # Otherwise they missed.
        ways.setdefault(tuple(sorted(ash.items())), pair)

for result, pair in sorted(ways.items(), key=lambda way: (len(way[0]), way[0])):
    objects = ", ".join(f"{find.count} {find.name or find.apgcode}" for find in pair.identify().objects)
    print(f"{objects or 'nothing'}: {pair.rle().splitlines()[-1]}")
