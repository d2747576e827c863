"""Lecture 2: the chance of a cure from the dosage, by a line through the log odds.

The same from the command line: purelin fit worked_examples/dosage.toml --steps
"""

from purelin import fit

dosage = [20, 30, 40, 50]
cured = [1, 2, 4, 6]
groups = {"trials": [5, 6, 6, 7], "features": "dosage", "target": "cure", "predict": [10]}

# Each group's share becomes a logit, ln(cured / not cured), and least squares fits those.
line = fit(dosage, cured, "logit", **groups)
print("intercept and slope: {:.4f} {:.4f}".format(*line.weights))
print(f"p(10): {line.predict(10):.4f}")

# The slide has .06, because it rounds on the way. Round at the same places, and so do we.
rounding = {"p": 2, "logit": 2, "w1": 2, "w0": 1, "prediction": 2}
slide = fit(dosage, cured, "logit", round=rounding, **groups)
print("rounded as on the slide:", *slide.weights, *slide.predictions)

# Other libraries maximise the likelihood instead, which gives slightly different weights.
likeliest = fit(dosage, cured, "logistic", **groups)
print("by maximum likelihood: {:.3f} {:.4f}".format(*likeliest.weights))

print()
print(line.steps())

line.plot("dosage.svg", title="The sigmoid over the shares cured", x_range=(0, 70))
print("\nSaved dosage.svg")
