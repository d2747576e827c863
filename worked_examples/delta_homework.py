"""Lecture 2, the homework: one epoch of the delta rule, this time with a bias.

The same from the command line: purelin fit worked_examples/delta_homework.toml --steps
"""

from purelin import fit

X = [[0.3, 0.8], [-0.3, 1.6], [0.9, 0]]
targets = [0.7, -0.1, 1.3]
rule = {"start": 0, "rate": 0.2, "epochs": 1}

# The bias w0 is the weight of an input that is always 1, so it changes by c·(t − net).
for n in (1, 2, 3):
    so_far = fit(X[:n], targets[:n], "delta-rule", **rule)
    print(f"after row {n}:", *map(float, so_far.weights))

# The bias counts in a prediction too.
epoch = fit(X, targets, "delta-rule", **rule)
print("prediction for (1, .5):", float(epoch.predict([1, 0.5])))

# On paper you would round. This is what two decimals at every step come to.
on_paper = fit(X, targets, "delta-rule", round=2, **rule)
print("rounding as you go:", *map(float, on_paper.weights))

print()
print(epoch.steps())
