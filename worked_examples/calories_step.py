"""Lecture 1: one step of gradient descent on the calories data.

The same from the command line: purelin fit worked_examples/calories_step.toml --steps
"""

from purelin import fit

X = [[5, 20], [22, 50], [50, 48]]  # age and height; purelin adds the 1 for the bias
y = [1500, 2500, 2000]
guess = {"start": [550, -20, 50], "features": ["age", "height"], "target": "calories"}

# A run of no epochs tells how good the starting weights are.
before = fit(X, y, "gradient-descent", epochs=0, **guess)
print("residuals of the guess:", *before.residuals)
print("loss of the guess:", before.loss)

# The slide moves only w2, by α·Σ height·residual.
after = fit(X, y, "gradient-descent", rate=0.0001, epochs=1, update="w2", **guess)
print("w2 after one step:", float(after.weights[2]))
print("loss after one step:", float(after.loss))

# A full step moves every weight, each from the same residuals.
full = fit(X, y, "gradient-descent", rate=0.0001, epochs=1, **guess)
print("all weights after a full step:", *map(float, full.weights))

print()
print(after.steps())

# Along w2 the loss is a parabola. The step goes about halfway to its bottom.
after.plot("calories_step.svg", kind="surface", title="One step on w2")
print("\nSaved calories_step.svg")
