"""A polynomial that overfits, and ridge as the cure."""

from purelin import fit, plot

# Made-up data: y = 1 + x − x², plus noise. The fits never see the second set.
x = [-1, -0.75, -0.5, -0.25, 0, 0.25, 0.5, 0.75, 1]
y = [-0.9, -0.5, 0.45, 0.5, 1.2, 0.95, 1.45, 1.0, 1.1]
new_x = [-0.9, -0.6, -0.1, 0.4, 0.9]
new_y = [-0.8, 0.1, 0.8, 1.3, 1.0]

fits = {
    # Nine weights can pass through nine points exactly, noise and all.
    "degree 8": fit(x, y, degree=8),
    # The same nine weights, but now large ones cost something: Cost = Loss + λ·Σw².
    "degree 8, ridge with λ = 0.1": fit(x, y, "ridge", degree=8, penalty=0.1),
}

for name, curve in fits.items():
    new_loss = sum((actual - h) ** 2 for actual, h in zip(new_y, curve.predict(new_x)))
    print(name)
    print(f"  loss on its own data: {float(curve.loss):.3f}")
    print(f"  loss on new data: {new_loss:.3f}")
    print(f"  largest weight: {float(max(map(abs, curve.weights))):.1f}")

print("The wild curve needs large weights. Ridge fits the old data worse, and new data better.")

plot(fits, "overfitting.svg", title="Overfitting, and ridge", y_range=(-3.5, 2.5))
print("Saved overfitting.svg")
