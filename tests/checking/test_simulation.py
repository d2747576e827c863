"""A short run of the simulated students. docs/measurements.md has the figures of a long one."""

from tests.simulation.run import simulate


def test_simulated_students_are_judged_fairly():
    results = simulate(3, seed=0)
    total = results.total
    faults = ["honest rejected", "slip accepted", "slip miscounted", "mistaken accepted", "errors"]
    assert not any(total[fault] for fault in faults), "\n".join(map(str, results.failures))
    assert total["mistaken named"] >= 0.95 * total["mistaken"] > 100
