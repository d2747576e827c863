"""Why the L1 penalty (the lasso) gives weights of exactly zero, and L2 (ridge) does not."""

from purelin import fit

# Made-up data, in which x2 matters much and x1 little. With no bias there are just two weights.
X = [[1, 0], [0, 1], [1, 1], [-1, 1], [1, 2]]
y = [1, 3, 4, 2, 7]
print("no penalty:", *fit(X, y, bias=False).weights)

for penalty in (1, 4, 12):
    lasso = fit(X, y, "lasso", penalty=penalty, bias=False)
    ridge = fit(X, y, "ridge", penalty=penalty, bias=False)
    print(f"penalty {penalty}: lasso", *lasso.weights, "  ridge", *ridge.weights)

# Of all the weights as large as the fit's, the fit has the least loss. So it lies where a contour
# of the loss just touches the outline of those weights.
print("Equal L1 is a diamond. A contour tends to touch it at a corner, where a weight is zero.")
print("Equal L2 is a circle. It has no corners, so the weights only shrink.")

frame = {"kind": "surface", "x_range": (-4.5, 5.5), "y_range": (-2.7, 4.3)}
diamond = fit(X, y, "lasso", penalty=12, bias=False).plot(title="L1: w1 is exactly 0", **frame)
circle = fit(X, y, "ridge", penalty=12, bias=False).plot(title="L2: w1 only shrinks", **frame)
(diamond + circle).save("l1_zeros.svg")
print("Saved l1_zeros.svg")
