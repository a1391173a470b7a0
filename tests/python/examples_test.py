import json
import pathlib
import shlex
import subprocess
import sys

EXAMPLES = pathlib.Path(__file__).parents[2] / "examples"


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def test_two_gliders_make_the_known_objects():
    lines = output_of(sys.executable, EXAMPLES / "two_glider_collisions.py").splitlines()
    made = {line.split(":")[0] for line in lines}
    assert {"nothing", "1 block", "1 blinker", "1 pond", "1 loaf", "1 boat", "1 eater 1", "4 blinker"} <= made


def test_the_density_sweep_finds_lifes_ash(tmp_path):
    words = output_of(sys.executable, EXAMPLES / "density_sweep.py", tmp_path / "plot.png").split()
    assert 0.028 < float(words[4]) < 0.045
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


def test_the_bot_beats_the_easy_level():
    bot = shlex.join([sys.executable, str(EXAMPLES / "rollout_bot.py")])
    report = json.loads(output_of(
        "petri", "match", "--preset", "harvest", "--p1", f"exec:{bot}", "--p2", "easy",
        "--move-time", "100", "--json"
    ))
    assert report["wins"] == [1, 0]
