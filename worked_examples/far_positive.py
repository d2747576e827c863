"""The delta rule misclassifies data that the perceptron separates. A sigmoid does not."""

from purelin import fit, plot

# Made-up data. Any cut between 2 and 3 separates the classes; two of the 1s lie far out.
x = [0, 1, 2, 3, 4, 5, 40, 50]
y = [0, 0, 0, 1, 1, 1, 1, 1]

# The delta rule heads for the least-squares line, and the far points flatten that line.
# Standardising lets one small rate suit both weights.
line = fit(x, y, "delta-rule", standardize=True, rate=0.001, epochs=2000)
w0, w1 = line.weights
print(f"the delta rule's line crosses 0.5 at x = {(0.5 - w0) / w1:.1f}")
print("delta rule:", *(int(h > 0.5) for h in line.predict(x)))

# The perceptron learns only from its mistakes, so a point far on the right side has no pull.
step = fit(x, y, "perceptron", start=[0.5, 0])
print("perceptron:", *step.predict(x))

# A sigmoid levels off at 1, so the far points cost it nothing. On separated classes a steeper one
# is always better, and there is no best to find. So we choose the weights, and run no epochs.
sigmoid = fit(x, y, "logistic", start=[-10, 4], epochs=0)
print("sigmoid:   ", *(int(p > 0.5) for p in sigmoid.predict(x)))
print("targets:   ", *y)

whole = line.plot(title="The far points flatten the line")
fits = {"delta rule": line, "perceptron": step, "a sigmoid": sigmoid}
close_up = plot(fits, title="Close up: the line is below 0.5 at x = 3", x_range=(-0.5, 5.5))
(whole + close_up).save("far_positive.svg")
print("Saved far_positive.svg")
