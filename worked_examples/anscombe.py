"""Anscombe's quartet: four data sets with one least-squares line, and little else in common.

Data: F. J. Anscombe, "Graphs in Statistical Analysis", The American Statistician 27 (1973), 17-21.
"""

from purelin import fit

x = [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5]
quartet = {
    "I: a line with noise": (
        x,
        [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68],
    ),
    "II: a curve": (
        x,
        [9.14, 8.14, 8.74, 8.77, 9.26, 8.10, 6.13, 3.10, 9.13, 7.26, 4.74],
    ),
    "III: one outlier": (
        x,
        [7.46, 6.77, 12.74, 7.11, 7.81, 8.84, 6.08, 5.39, 8.15, 6.42, 5.73],
    ),
    "IV: one point sets the slope": (
        [8, 8, 8, 8, 8, 8, 8, 19, 8, 8, 8],
        [6.58, 5.76, 7.71, 8.84, 8.47, 7.04, 5.25, 12.50, 5.56, 7.91, 6.89],
    ),
}

pictures = []
for name, (inputs, targets) in quartet.items():
    line = fit(inputs, targets)
    w0, w1 = map(float, line.weights)
    print(f"y = {w0:.2f} + {w1:.2f}x, R² = {line.r_squared:.2f}   {name}")
    pictures.append(line.plot(title=name, x_range=(2, 20), y_range=(2, 14)))

print("The numbers agree, but a line suits only the first. Look at the data.")

one, two, three, four = pictures
(one + two + three + four).save("anscombe.svg")
print("Saved anscombe.svg")
