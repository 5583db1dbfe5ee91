"""The name models, their checkpoints, and the program that the last exercise downloads."""

import runpy
import shutil
import subprocess
import sys

import autograd
import autograd.numpy as anp
import numpy as np
import pytest

from models.autograd import Tensor, cross_entropy
from models.bigram import census_loss
from models.embeddings import windows
from models.names import encode, split_names
from models.transformer import Transformer, first_weights, load_checkpoint
from support.exercises import Bench
from support.sites import COURSE, ROOT
from tinkerbook import Seeded
from tinkerbook.core.exercise.exercise import load_exercise

PROJECT = "ml10/6-language-model"
IDS = np.array([encode("anna"), encode("otto")])
WEIGHTS = first_weights(8, Seeded(1))


def plain_loss(p):
    """One name and one head at a time, with nothing from the course."""

    def norm(x):
        centred = x - anp.mean(x, axis=1, keepdims=True)
        return centred / anp.sqrt(anp.mean(centred**2, axis=1, keepdims=True) + 1e-5)

    def shares(e):
        return e / anp.sum(e, axis=1, keepdims=True)

    total = 0
    for ids in IDS:
        x = p["letters"][ids[:-1]] + p["places"][:5]
        heads = []
        for start in range(0, 8, 2):
            q, k, v = (norm(x) @ p[name][:, start : start + 2] for name in "qkv")
            heads.append(shares(anp.exp(q @ k.T / 2**0.5) * np.tri(5)) @ v)
        x = x + anp.concatenate(heads, axis=1) @ p["o"]
        x = x + anp.maximum(norm(x) @ p["up"], 0) @ p["down"]
        total -= anp.mean(anp.log(shares(anp.exp(norm(x) @ p["out"]))[np.arange(5), ids[1:]]))
    return total / len(IDS)


def loss_in_labs():
    p = {name: Tensor(w) for name, w in WEIGHTS.items()}
    scores, _ = Transformer().forward(p, IDS[:, :-1])
    return p, cross_entropy(scores.reshape(-1, 27), IDS[:, 1:].ravel())


def loss_in_the_exercise():
    exercise = load_exercise(COURSE / PROJECT / "exercise.py")
    theirs = exercise.imported["Tensor"].exercise.definitions["Tensor"]
    p = {name: theirs(w) for name, w in WEIGHTS.items()}
    return p, exercise.definitions["next_token_loss"](p, IDS)


@pytest.mark.parametrize("build", [loss_in_labs, loss_in_the_exercise])
def test_gradients_match_another_library_and_finite_differences(build):
    p, loss = build()
    loss.backward()
    assert loss.data == pytest.approx(plain_loss(WEIGHTS))
    for name, grad in autograd.grad(plain_loss)(WEIGHTS).items():
        np.testing.assert_allclose(p[name].grad, grad, atol=1e-10)
        nudge = Seeded(name).normal(0, 1e-7, grad.shape)
        above, below = (plain_loss(WEIGHTS | {name: WEIGHTS[name] + n}) for n in (nudge, -nudge))
        assert (p[name].grad * nudge).sum() == pytest.approx((above - below) / 2, abs=1e-13)


def test_a_window_does_not_reach_into_the_name_before():
    X, y = windows(encode("ab", "c"), 3)
    assert X.tolist() == [[0, 0, 0], [0, 0, 1], [0, 1, 2], [0, 0, 0], [0, 0, 3]]
    assert y.tolist() == [1, 2, 0, 3, 0]


@pytest.mark.parametrize(
    ("file", "measure"), [("four-models.npz", "four_losses"), ("name-model.npz", "knockout_losses")]
)
def test_a_checkpoint_has_the_losses_that_it_states(file, measure):
    weights = load_checkpoint(file)
    stated = weights.pop("losses")
    tool = runpy.run_path(str(ROOT / "tools/train_checkpoints.py"))
    np.testing.assert_allclose(tool[measure](weights), stated)


def test_the_downloaded_program_beats_the_bigram_by_a_tenth(tmp_path, monkeypatch):
    course = shutil.copytree(COURSE, tmp_path / "course")
    shutil.copy(COURSE / "data/names.txt", course / PROJECT)  # As in the browser.
    monkeypatch.chdir(course / PROJECT)
    bench = Bench(course, PROJECT)
    reply = bench.ask("download", exercise="exercise", code=bench.describe()["solution"])
    (tmp_path / "model.py").write_text(reply["file"], encoding="utf-8")
    command = [sys.executable, "-I", "model.py"]
    printed = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert float(printed.split("held-out loss ")[1].split()[0]) < 0.9 * census_loss()
    new = {line.split()[0] for line in printed.splitlines() if line.endswith("(new)")}
    assert len(new - set(split_names()[0])) >= 5
