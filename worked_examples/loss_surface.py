"""Gradient descent on the loss surface, with a small, a good and a too-large rate α."""

from purelin import fit, plot

# Made-up data. With one input there are two weights, so the loss is a bowl over a plane.
x = [-1, 0, 1, 2, 3]
y = [-0.5, 1.5, 2, 4.5, 5]
print("least possible loss:", float(fit(x, y).loss))

runs = {}
for verdict, rate in [("small", 0.004), ("good", 0.06), ("too large", 0.12)]:
    run = fit(x, y, "gradient-descent", rate=rate, epochs=12, start=[-2, 0])
    runs[f"{verdict} (α = {rate})"] = run
    print(f"loss after 12 epochs at rate {rate}: {float(run.loss):.4g}")

print("A small rate crawls. Too large a rate overshoots the valley by more at every step.")

frame = {"kind": "surface", "x_range": (-3, 4), "y_range": (-3, 6)}
small, good, large = (run.plot(title=name, **frame) for name, run in runs.items())
losses = plot(runs, kind="loss", title="The loss after each step")
(small + good + large + losses).save("loss_surface.svg")
print("Saved loss_surface.svg")
