"""`VectorEnv` against Pgx, and `observe`: `python -m tests.benchmarks.vector_env`.

Both play the classic game on 1,024 boards, on one core, with observations and automatic reset.
Each replays random legal actions that were drawn beforehand. The sides take turns, and each counts
with its best round. Only moves count: a step in which one of our games starts again does not.
Pgx is optional (`pip install pgx`), and the fastest of its set-ups is the one to beat.
"""

import os
import sys
import time
from functools import partial

import llvmlite.binding as llvm
import numpy as np

import tiltfour_widget as t4

BOARDS, STEPS, ROUNDS, TARGET = 1024, 200, 15, 3


def random_actions(rng, mask):
    return (rng.random(mask.shape) * mask).argmax(1)


def ours(variant):
    """How many moves there are, and a function that plays them."""
    env, rng, script = t4.VectorEnv(BOARDS, variant), np.random.default_rng(0), []
    seen, moves = env.reset()[0], 0
    for _ in range(STEPS):
        moves += seen["action_mask"].any(1).sum()
        script.append(random_actions(rng, seen["action_mask"]))
        seen = env.step(script[-1])[0]

    def play():
        env.reset()
        for actions in script:
            env.step(actions)

    return moves, play


def pgx_sides():
    import jax
    import pgx
    from pgx.experimental import auto_reset

    env, keys = pgx.make("connect_four"), jax.random.split(jax.random.PRNGKey(0), BOARDS)
    start, empty = jax.vmap(env.init)(keys), env.init(keys[0])
    # A fixed start spares Pgx its random choice of the first player.
    for name, init in ("random start", env.init), ("fixed start", lambda _: empty):
        step = jax.jit(partial(_with_keys, jax.vmap(auto_reset(env.step, init)), keys))
        state, rng, script = start, np.random.default_rng(0), []
        for _ in range(STEPS):
            script.append(jax.numpy.array(random_actions(rng, np.array(state.legal_action_mask))))
            state = step(state, script[-1])

        def call_by_call(step=step, script=script):
            state = start
            for actions in script:
                state = step(state, actions)
            jax.block_until_ready(state)

        @jax.jit
        def scan(state, script, step=step):
            def body(state, actions):
                state = step(state, actions)
                return state, (state.observation, state.legal_action_mask, state.rewards)

            return jax.lax.scan(body, state, script)

        whole = jax.numpy.stack(script)
        yield f"Pgx {pgx.__version__}, {name}, a call for each step", call_by_call
        yield (
            f"Pgx {pgx.__version__}, {name}, all steps in one scan",
            lambda scan=scan, whole=whole: jax.block_until_ready(scan(start, whole)),
        )


def _with_keys(step, keys, state, actions):
    return step(state, actions, keys)


def observing():
    env, rng = t4.VectorEnv(BOARDS), np.random.default_rng(0)
    seen = env.reset()[0]
    for _ in range(50):
        seen = env.step(random_actions(rng, seen["action_mask"]))[0]
    positions = env.positions
    return {
        "observe, a list": (BOARDS, lambda: t4.observe(positions)),
        "observe, one by one": (BOARDS, lambda: [t4.observe(each) for each in positions]),
    }


def best_rates(sides):
    rates = dict.fromkeys(sides, 0)
    for _ in range(ROUNDS):
        for name, (count, work) in sides.items():
            began = time.process_time()
            work()
            rates[name] = max(rates[name], count / (time.process_time() - began))
    return rates


def main():
    if hasattr(os, "sched_setaffinity"):  # before JAX counts the cores
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    features = llvm.get_host_cpu_features()
    vectors = [name for name in ("avx512f", "avx2", "sse4.2", "neon") if features.get(name)]
    print(f"{llvm.get_host_cpu_name()}, with {', '.join(vectors) or 'no vector instructions'}")
    sides = {f"VectorEnv, {variant}": ours(variant) for variant in t4.Variant} | observing()
    try:
        peers = {name: (BOARDS * STEPS, work) for name, work in pgx_sides()}
    except ModuleNotFoundError as error:
        peers = {}
        print(f"No ratio, as {error.name} is not installed")
    rates = best_rates(sides | peers)
    for name, rate in rates.items():
        print(f"{name}: {rate:,.0f} a second")
    if peers:
        ratio = rates["VectorEnv, classic"] / max(map(rates.get, peers))
        print(f"{ratio:.1f}x the fastest Pgx (target {TARGET}x)")
        sys.exit(int(ratio < TARGET))


if __name__ == "__main__":
    main()
