"""Lecture 2, the homework: the chance of a heart attack at a heart rate of 60.

The same from the command line: purelin fit worked_examples/heart.toml --steps
"""

from purelin import fit

rate = [50, 50, 50, 50, 70, 70, 90, 90, 90, 90, 90]
attack = ["Y", "N", "N", "N", "N", "Y", "Y", "Y", "N", "Y", "Y"]
names = {"features": "heart rate", "target": "attack"}

# A lone Y or N has infinite log odds. So the rows are first grouped by heart rate, into
# 1 of 4, 1 of 2 and 4 of 5, and from there it is the dosage example again.
line = fit(rate, attack, "logit", predict=[60], **names)
print("intercept and slope: {:.4f} {:.4f}".format(*line.weights))

# To predict, read the logit off the line and turn it back into a probability.
print(f"p(60): {line.predict(60):.4f}")

# Maximum likelihood needs no groups, and lets the larger ones count for more.
print(f"p(60) by maximum likelihood: {fit(rate, attack, 'logistic').predict(60):.4f}")

print()
print(line.steps())
