"""What `flow_field` and `flow_follow` share."""

from bench.harness import Bench, Timings, race


def race_followers(bench: Bench, *, rebuild: bool) -> Timings:
    settings = bench.evaluate("from bench.contenders import flow_field\nflow_field.settings()")
    contenders = {
        "chunkwise": bench.python("bench.contenders.flow_field:Following", rebuild=rebuild),
        "javascript": bench.javascript("flow_field.js:following", **settings, rebuild=rebuild),
    }
    return race(contenders, steps=30, rounds=21, warm_up=5)
