"""Lecture 2, the challenge question: one epoch of the delta rule, Δw_i = c·(t − net)·x_i.

The same from the command line: purelin fit worked_examples/challenge.toml --steps
"""

from purelin import fit

X = [[0.5, -0.2], [1, 0]]
targets = [1, -0.4]
rule = {"bias": False, "start": 1, "rate": 1, "epochs": 1}

# The delta rule updates after every example. Stop after the first, and you have the slide's C.
first = fit(X[:1], targets[:1], "delta-rule", **rule)
print("after the first example:", *map(float, first.weights))

# The question asks for the whole epoch. The second example has x2 = 0, so only w1 moves.
epoch = fit(X, targets, "delta-rule", **rule)
print("after the epoch:", *map(float, epoch.weights))

# In regression the net is the output: there is no threshold.
print("prediction for (-.3, 0):", float(epoch.predict([-0.3, 0])))

print()
print(epoch.steps())
