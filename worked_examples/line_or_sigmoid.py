"""A line against a sigmoid for probabilities, on the dosage data of lecture 2."""

from purelin import fit, plot

dosage = [20, 30, 40, 50]
cured = [1, 2, 4, 6]
patients = [5, 6, 6, 7]
names = {"features": "dosage", "target": "cure"}

line = fit(dosage, [k / n for k, n in zip(cured, patients)], **names)
sigmoid = fit(dosage, cured, "logit", trials=patients, **names)

for dose in (0, 35, 70):
    print(
        f"dosage {dose}: line {float(line.predict(dose)):.2f}, sigmoid {sigmoid.predict(dose):.2f}"
    )

print("Among the data they agree. Beyond it, the line gives chances below 0 and above 1.")

fits = {"sigmoid": sigmoid, "line through the shares": line}
plot(fits, "line_or_sigmoid.svg", title="A line is no probability", x_range=(-2, 72))
print("Saved line_or_sigmoid.svg")
