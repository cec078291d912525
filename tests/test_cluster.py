"""A real Dask cluster of worker processes, on loopback."""

import subprocess
import sys
import threading
import time

import psutil
import pytest
from distributed import Client, LocalCluster

import kit
from tests.oracles import random_reviews

SEEDS = kit.Seeds("great", "awful")


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        yield client


def test_results_are_the_same_and_survive_a_killed_worker(client, tmp_path, small_batches):
    reviews, killed = random_reviews(0, 300), []
    victim = next(iter(client.run(lambda: psutil.Process().pid).values()))

    def kill_part_way():
        for _ in range(6000):
            if done := len(list(tmp_path.glob("shards/*.documents.parquet"))):
                psutil.Process(victim).kill()
                return killed.append(done)
            time.sleep(0.01)

    threading.Thread(target=kill_part_way, daemon=True).start()
    far, here = kit.read(reviews, store=tmp_path, executor=client), kit.read(reviews)
    assert 0 < killed[0] < len(far.shards)
    assert far.tokens.fetchall() == here.tokens.fetchall()

    query = {"phrases": ["good film", "not"], "near": {"a": ["great"], "all": None}}
    assert far.hit_table(**query, executor=client).equals(here.hit_table(**query))
    for theirs, ours in ((None, None), (kit.so_pmi(far, seeds=SEEDS, executor=client), kit.so_pmi(here, seeds=SEEDS))):
        assert kit.score(far, theirs, executor=client).documents.equals(kit.score(here, ours).documents)


def test_the_commands_take_a_scheduler(client, tmp_path):
    random_reviews(0).to_csv(tmp_path / "a.csv", index=False)

    def command(*arguments):
        return subprocess.run(
            [sys.executable, "-m", "kit", *arguments], cwd=tmp_path, check=True, capture_output=True
        ).stdout

    before = client.run(lambda dask_worker: dask_worker.state.executed_count)
    cluster = ["--scheduler", client.scheduler.address]
    assert b"Stored 25 documents" in command("index", "a.csv", "--out", "store", "--tagger", "none", *cluster)
    assert command("score", "store", *cluster) == command("score", "store")
    assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) >= sum(before.values()) + 2
