"""The trainer, which needs the `tuning` extra and a C compiler."""

import shutil

import numpy as np
import pytest

from poker_ai import kernel
from poker_ai.brains.pro.weights import read_weights, shipped_weights
from poker_ai.kernel.layout import STREET_FEATURES
from tuning.batches import Batch, RiverBatch
from tuning.simulator import SAMPLE, Simulator
from tuning.tables import draw_tables

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")]


@pytest.fixture(scope="module")
def played():
    batches = Batch.empty(512, 24), RiverBatch.empty(150, 24)
    tables = draw_tables(100, np.random.default_rng(0))
    Simulator(tables, SAMPLE).fill(*batches, shipped_weights().policy, 1)
    return batches


@pytest.fixture
def batch(played):
    return played[0].turns


def test_self_play_makes_legal_moves_on_every_street(played):
    batch, turns = played[0], played[0].turns
    filled = turns.weight.sum(axis=1) > 0
    assert set(batch.street[filled]) == {0, 1, 2, 3}
    assert (turns.units[np.arange(512), batch.move][filled] > 0).all()
    assert all(np.isfinite(array).all() for each in played for array in (*each.turns, *each[1:]))
    assert (turns.spot[filled].std(axis=0) > 0).mean() > 0.8


def test_a_river_tree_values_a_call_of_an_all_in_as_the_features_do(played):
    rivers, turns = played[1], played[1].turns
    faces_all_in = (turns.weight.sum(axis=1) > 0) & (turns.units[:, 0] > 0) & ~turns.units[:, 2:].any(axis=1)
    gaps = np.abs(rivers.values[:, 1] - turns.call)[faces_all_in]
    assert len(gaps) > 10 and np.median(gaps) < 0.005
    assert np.abs(rivers.guarded[:, 1] - turns.call)[faces_all_in].mean() > 0.02


def test_a_fold_gains_from_the_rest_of_the_hand_only_with_prizes(played):
    batch = played[0]
    folds = (batch.move == 0) & (batch.turns.weight.sum(axis=1) > 0)
    assert not batch.reward[folds & (batch.watches == 0)].any()
    assert batch.reward[folds & (batch.watches == 1)].mean() > 0


def test_the_kernel_and_pytorch_run_the_same_network(batch):
    torch = pytest.importorskip("torch")
    from tuning.networks import Network

    shipped = shipped_weights().value
    theirs = Network.of(shipped)(torch.from_numpy(batch.spot), torch.from_numpy(batch.features)).detach()
    for turn in range(0, 400, 37):
        parts = map(np.ascontiguousarray, np.split(batch.features[turn].T, [STREET_FEATURES]))
        ours = kernel.active().run_network(shipped, batch.spot[turn], *parts)
        assert ours == pytest.approx(theirs[: len(ours), turn].numpy(), abs=1e-3)


def test_the_fused_head_has_the_gradients_of_the_plain_one(batch):
    torch = pytest.importorskip("torch")
    from tuning.networks import FusedHead, Network, run_head

    torch.manual_seed(0)
    layers, holdings = list(Network(64, 48).head), torch.from_numpy(batch.features[:8])
    conditions = torch.randn(8, 2 * (3 * 48 + 16), requires_grad=True)
    fused, plain = (
        torch.autograd.grad(run(holdings, conditions, *layers).square().sum(), [conditions, *layers])
        for run in (FusedHead.apply, run_head)
    )
    torch.testing.assert_close(fused, plain, rtol=1e-3, atol=1e-2)


def test_a_run_takes_up_where_it_left_off(tmp_path):
    torch = pytest.importorskip("torch")
    from tuning.train import CHECKPOINT, parser, train

    def steps_after(minutes):
        train(parser().parse_args(f"--to {tmp_path} --minutes {minutes} --turns 64 --tables 40".split()))
        torch.set_flush_denormal(False)
        return torch.load(tmp_path / CHECKPOINT)[2]

    assert steps_after(1e-9) == steps_after(1e-9) == 1 < steps_after(0.04)
    trained, shipped = read_weights(tmp_path).value.weights, shipped_weights().value.weights
    assert 0 < np.abs(trained - shipped).mean() < 0.1 * np.abs(shipped).mean()
