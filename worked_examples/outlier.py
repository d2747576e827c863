"""One outlier, under the squared loss and under the absolute loss."""

from purelin import fit, plot

# Made-up data: y = 1 + x, except that the 9 at x = 8 was typed as 29.
x = [1, 2, 3, 4, 5, 6, 7, 8, 9]
y = [2, 3, 4, 5, 6, 7, 8, 29, 10]

squared = fit(x, y)
absolute = fit(x, y, "least-absolute")
print("slope under the squared loss:", squared.weights[1])
print("slope under the absolute loss:", absolute.weights[1])

print("A miss of 20 costs 400 when squared, so least squares gives up eight points for one.")

plot({"squared loss": squared, "absolute loss": absolute}, "outlier.svg", title="One outlier")
print("Saved outlier.svg")
