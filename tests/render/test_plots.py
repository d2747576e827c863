"""Pictures are read back as a person reads them: positions against the labelled ticks."""

import math
import random
import re
from xml.etree import ElementTree

import pytest

from purelin import PurelinError, fit, plot

BLUE, ORANGE, INK = "#0072b2", "#d55e00", "#222222"
SQUARE, XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
X, Y = [1, 2, 3, 4], [2, 3, 7, 8]  # by the closed form, y = −0.5 + 2.2x, with a loss of 1.8


def number(label):
    return float(label.replace("−", "-").replace(",", ""))


class Read:
    """The first panel of a picture, in the units of its tick labels."""

    def __init__(self, picture):
        self.parts = list(ElementTree.fromstring(picture.svg).find("{*}g"))
        self.words = " ".join(part.text for part in self.parts if part.text)
        frame = next(part for part in self.parts if part.tag.endswith("rect"))
        self.bottom = float(frame.get("y")) + float(frame.get("height"))
        ticks = [part for part in self.parts[1 : self.parts.index(frame)] if part.text]
        self.x_ticks = [(float(t.get("x")), t.text) for t in ticks if t.get("text-anchor") != "end"]
        self.y_ticks = [(float(t.get("y")) - 4, t.text) for t in ticks[len(self.x_ticks) :]]

    def point(self, x, y):
        def along(ticks, pixel, value):
            (p, a), *_, (q, b) = ticks
            return value(a) + (pixel - p) / (q - p) * (value(b) - value(a))

        if "(log scale)" in self.words:
            height = 10 ** along(self.y_ticks, y, lambda label: math.log10(number(label)))
            return along(self.x_ticks, x, number), height
        return along(self.x_ticks, x, number), along(self.y_ticks, y, number)

    def dots(self, fill):
        return self.circles(lambda part: part.get("fill") == fill)

    def circles(self, wanted):
        found = [part for part in self.parts if part.tag.endswith("circle") and wanted(part)]
        pixels = [(float(part.get("cx")), float(part.get("cy"))) for part in found]
        return [self.point(x, y) for x, y in pixels if y <= self.bottom]

    def strokes(self, **style):
        paths = [p for p in self.parts if p.get("d") and style.items() <= p.attrib.items()]
        strokes = [
            [tuple(map(float, pair.split(","))) for pair in stroke.rstrip("Z").split()]
            for path in paths
            for stroke in path.get("d").split("M")[1:]
        ]
        return [[self.point(*at) for at in s] for s in strokes if s[0][1] <= self.bottom]


def near(points, tolerance=0.01):
    return [pytest.approx(tuple(point), abs=tolerance) for point in points]


def test_the_fit_picture_has_the_data_the_line_and_the_residuals():
    seen = Read(fit(X, Y, features="hours", target="marks").plot())
    assert seen.dots(INK) == near(zip(X, Y))
    [line] = seen.strokes(stroke=BLUE)
    assert line == near((x, -0.5 + 2.2 * x) for x, _ in line)
    assert seen.strokes(stroke=ORANGE) == [
        near([(x, y), (x, -0.5 + 2.2 * x)]) for x, y in zip(X, Y)
    ]
    assert "marks = −0.5 + 2.2·hours" in seen.words


@pytest.mark.parametrize(
    ("options", "truth"),
    [
        ({"bias": False}, lambda x: 61 / 30 * x),  # Σxy / Σx²
        ({"method": "gradient-descent", "standardize": True}, lambda x: -0.5 + 2.2 * x),
        ({"degree": 3}, lambda x: 10 - 14.5 * x + 7.5 * x**2 - x**3),  # through all four points
    ],
)
def test_the_curve_is_in_the_datas_own_units(options, truth):
    [curve] = Read(fit(X, Y, **options).plot()).strokes(stroke=BLUE)
    assert curve == near(((x, truth(x)) for x, _ in curve), 0.02)


def test_offsets_past_the_precision_of_floats_lose_nothing():
    seen = Read(fit([17 * 10**17 + x for x in (0, 1, 2, 3)], Y, features="time").plot())
    assert "time − 1,700,000,000,000,000,000" in seen.words
    assert seen.dots(INK) == near(zip((0, 1, 2, 3), Y))


def test_an_equation_keeps_the_digits_that_timestamps_need():
    times = [1_700_000_000 + t for t in (0, 1, 3)]
    assert "0.6428571428571·x" in Read(fit(times, [1, 2, 3]).plot()).words  # the slope is 9/14
    assert "y = −1699999999 + 1·x" in Read(fit(times, [1, 2, 4]).plot()).words


def test_the_sigmoid_lies_over_the_observed_shares():
    dosage = fit([20, 30, 40, 50], [1, 2, 4, 6], "logit", trials=[5, 6, 6, 7], predict=[10])
    seen = Read(dosage.plot())
    assert seen.dots(INK) == near([(20, 1 / 5), (30, 1 / 3), (40, 2 / 3), (50, 6 / 7)])
    [curve] = seen.strokes(stroke=BLUE)
    assert curve == near((x, 1 / (1 + math.exp(3.72079 - 0.109205 * x))) for x, _ in curve)
    assert curve[0][0] < 10


def test_raw_outcomes_are_drawn_as_shares_where_they_group():
    seen = Read(fit([50] * 4 + [70] * 2 + [90] * 5, list("YNNNNYYYNYY"), "logistic").plot())
    assert seen.dots(INK) == near([(50, 0.25), (70, 0.5), (90, 0.8)])
    assert "probability of y = Y" in seen.words


def test_outcomes_that_do_not_group_are_pooled_in_bands():
    outcomes = [int(x % 4 <= x // 20) for x in range(60)]
    squares = Read(fit(list(range(60)), outcomes, "logistic").plot()).strokes(fill=INK)
    centres = [tuple(sum(values) / 4 for values in zip(*square)) for square in squares]
    assert centres == near([(9.5, 0.25), (29.5, 0.5), (49.5, 0.75)], 0.02)


def test_many_inputs_give_predicted_against_actual():
    seen = Read(fit(SQUARE, [0, 2, 4, 10]).plot())  # y = −1 + 6·x1 + 4·x2
    assert seen.dots(BLUE) == near([(0, -1), (2, 3), (4, 5), (10, 9)])


def test_loss_by_epoch_has_the_slides_figures():
    calories = [[5, 20], [22, 50], [50, 48]], [1500, 2500, 2000]
    step = fit(
        *calories, "gradient-descent", start=[550, -20, 50], rate=1e-4, epochs=1, update="w2"
    )
    assert Read(step.plot(kind="loss")).dots(BLUE) == near([(0, 17100), (1, 16447.5)], 1)
    parabola = Read(step.plot(kind="surface"))
    assert parabola.dots(BLUE) == near([(50, 17100), (49.79, 16447.5)], 0.1)


def test_a_loss_that_spans_many_powers_of_ten_is_on_a_log_scale():
    halving = fit([1], [1], "gradient-descent", bias=False, rate=0.5, epochs=12)
    losses = [loss for _, loss in Read(halving.plot(kind="loss")).dots(BLUE)]
    assert losses == pytest.approx([0.25**t for t in range(13)], rel=0.01)


def test_each_contour_has_the_loss_that_it_is_tagged_with():
    def loss(w0, w1):
        return sum((y - w0 - w1 * x) ** 2 for x, y in zip(X, Y))

    seen = Read(fit(X, Y, "gradient-descent", rate=0.01, epochs=1).plot(kind="surface"))
    assert seen.strokes(stroke=BLUE) == [near([(0, 0), (0.2, 0.61)])]  # α·Σy and α·Σxy
    for ring in seen.strokes(stroke="#a8a8a8"):
        assert [loss(*w) for w in ring] == pytest.approx([loss(*ring[0])] * len(ring), rel=0.02)
    tags = [part for part in seen.parts if part.get("font-size") == "11"]
    assert len(tags) >= 4
    for tag in tags:
        w = seen.point(float(tag.get("x")), float(tag.get("y")) - 4)
        assert loss(*w) == pytest.approx(number(tag.text), rel=0.01)


def test_the_delta_rules_path_has_every_update():
    rows = [[0.5, -0.2], [1, 0]], [1, -0.4]
    question = fit(*rows, "delta-rule", bias=False, start=1, rate=1, epochs=1)
    [path] = Read(question.plot(kind="surface")).strokes(stroke=BLUE)
    assert path == near([(1, 1), (1.35, 0.86), (-0.4, 0.86)])


@pytest.mark.parametrize(("method", "p", "size"), [("lasso", 1, 3), ("ridge", 2, 1.04)])
def test_a_penalty_is_a_diamond_or_a_circle_through_the_fit(method, p, size):
    penalised = fit([[1, 0], [0, 1]], [5, 1], method, penalty=4, bias=False)  # (3, 0), or (1, .2)
    [outline] = Read(penalised.plot(kind="surface")).strokes(stroke=BLUE, **{"stroke-width": "2"})
    assert [abs(a) ** p + abs(b) ** p for a, b in outline] == pytest.approx([size] * 181, abs=0.01)


def test_a_diverging_run_is_cut_off_at_the_frame_and_says_so():
    picture = fit(X, Y, "gradient-descent", rate=1, epochs=60).plot(kind="surface")
    assert "ends outside the frame" in Read(picture).words
    assert "Diverging" in Read(picture).words
    coordinates = re.findall(r"[-\d.]+", " ".join(re.findall(r' d="(.*?)"', picture.svg)))
    assert all(0 <= float(c) < 600 for c in coordinates)


def test_a_run_that_did_not_converge_says_so():
    assert "Not converged" in Read(fit(SQUARE, XOR, "perceptron", epochs=5).plot()).words


def test_the_boundary_is_where_the_net_is_zero_and_the_shading_where_it_fires():
    seen = Read(fit(SQUARE, XOR, "perceptron", start=[-1, 2, 4], epochs=0).plot())
    points = [point for stroke in seen.strokes(stroke=INK) for point in stroke]
    assert points == near((x1, (1 - 2 * x1) / 4) for x1, _ in points)
    [region] = seen.strokes(**{"fill-rule": "evenodd"})
    nets = [-1 + 2 * x1 + 4 * x2 for x1, x2 in region]
    assert min(nets) > -0.01 and max(nets) > 5
    assert seen.circles(lambda part: part.get("fill") == "none") == near([(1, 1)])
    assert "misclassified: 1 of 4" in seen.words


def test_a_quadric_boundary_curves():
    circle = fit(SQUARE, XOR, "perceptron", quadric=True, start=[-0.64, 0, 0, 1, 0, 1], epochs=0)
    radii = [math.hypot(*at) for stroke in Read(circle.plot()).strokes(stroke=INK) for at in stroke]
    assert len(radii) > 50
    assert radii == pytest.approx([0.8] * len(radii), abs=0.005)


def test_earlier_boundaries_are_drawn():
    # (1, 1) is wrong at the start, so one update takes x1 + x2 = 2.1 to 1.5·(x1 + x2) = 1.6.
    run = fit([[0, 0], [1, 1]], [0, 1], "perceptron", start=[-2.1, 1, 1], rate=0.5)
    seen = Read(run.plot())
    for colour, total in (("#666666", 2.1), (INK, 1.6 / 1.5)):
        sums = [sum(at) for stroke in seen.strokes(stroke=colour) for at in stroke]
        assert sums and sums == pytest.approx([total] * len(sums), abs=0.005)


@pytest.mark.parametrize(("threshold", "wrong"), [("gt", [(1, 1)]), ("ge", [(0, 0), (0, 1)])])
def test_a_row_on_the_boundary_is_judged_by_the_threshold(threshold, wrong):
    tied = fit([[0, 0], [0, 1], [1, 1]], [0, 0, 1], "perceptron", epochs=0, threshold=threshold)
    seen = Read(tied.plot())
    assert seen.circles(lambda part: part.get("fill") == "none") == near(wrong)
    assert "the whole frame gets one class" in seen.words


def test_thinning_says_so_and_keeps_a_lone_outlier():
    noise = random.Random(0)
    x = [noise.random() for _ in range(20_000)]
    y = [noise.gauss(0, 1) for _ in x]
    x[12_345], y[12_345] = 0.5, 30
    seen = Read(fit(x, y).plot())
    assert "thinned" in seen.words and "20,000 rows" in seen.words
    assert len(seen.dots("#666666")) < 2_000
    assert pytest.approx((0.5, 30), abs=0.01) in seen.dots("#666666")


def test_a_large_class_and_a_small_one_are_drawn_alike():
    rows = [[i, i * i % 97] for i in range(260)]
    seen = Read(fit(rows, [int(i < 40) for i in range(260)], "perceptron", epochs=0).plot())
    marks = [p for p in seen.parts if p.get("fill") in (BLUE, ORANGE) and p.get("fill-opacity")]
    assert sum(part.get("fill-opacity") == "0.4" for part in marks) == 260


def test_points_outside_an_asked_range_are_counted():
    seen = Read(fit(X, Y).plot(x_range=(0, 2.5)))
    assert seen.dots(INK) == near([(1, 2), (2, 3)])
    assert "Outside the frame: 2 points." in seen.words


def test_fits_of_different_data_each_show_their_own():
    seen = Read(plot({"all": fit(X, Y), "half": fit(X[:2], Y[:2])}))
    assert seen.dots(BLUE) == near(zip(X, Y))
    assert len(seen.strokes(fill=ORANGE)) == 2
    assert "data: half" in seen.words


def test_column_names_stay_text():
    name = '</text><script>"a" & ]]>\x00\ud800\u202e'
    picture = fit(X, Y, features=[name], target=[name]).plot(title=name)
    tags = {part.tag.split("}")[1] for part in ElementTree.fromstring(picture.svg.encode()).iter()}
    assert tags == {"svg", "title", "rect", "g", "text", "path", "circle"}
    assert '</text><script>"a" & ]]>' in Read(picture).words


def test_pictures_add_up_and_show_in_a_notebook():
    one = fit(X, Y).plot()
    root = ElementTree.fromstring((one + one + one)._repr_svg_())
    corners = [re.findall(r"\d+", g.get("transform")) for g in root.findall("{*}g")]
    assert [(x != "0", y != "0") for x, y in corners] == [(0, 0), (1, 0), (0, 1)]


@pytest.mark.parametrize(
    ("draw", "message"),
    [
        (lambda: fit(X, Y).plot(kind="los"), "Did you mean 'loss'"),
        (lambda: fit(X, Y).plot(kind="loss"), "has no epochs"),
        (lambda: fit(X, Y).plot(kind="boundary"), "needs two inputs"),
        (lambda: fit(SQUARE, Y).plot(kind="boundary"), "0 or 1"),
        (lambda: fit(SQUARE, Y).plot(kind="fit"), "needs one input"),
        (lambda: fit(SQUARE, Y).plot(kind="surface"), "room for two weights"),
        (lambda: fit(X, Y, "least-absolute").plot(kind="surface"), "squared loss"),
        (lambda: fit([1] * 4, Y, "ridge", penalty=1).plot(kind="surface"), "one lowest point"),
        (lambda: plot([fit(X, Y), fit(Y, X)], kind="surface"), "different surfaces"),
        (lambda: plot([fit(X, Y), fit(X, XOR, "logistic")], kind="predicted"), "a classifier"),
        (lambda: fit(X, Y).plot(x_range=(3, 1)), "x_range must be"),
        (lambda: plot([]), "1 to 5 fits"),
        (lambda: plot([X, Y]), "what fit"),
    ],
)
def test_a_picture_that_would_mislead_is_an_error(draw, message):
    with pytest.raises(PurelinError, match=message):
        draw()


@pytest.mark.parametrize(
    ("x", "y"),
    [([3], [5]), ([2, 2], [7, 7]), ([0, 0], [0, 0]), ([1e-90, 3e-90], [1e50, -1e50])],
)
@pytest.mark.parametrize("kind", ["fit", "predicted", "loss"])
def test_degenerate_data_still_has_axes(x, y, kind):
    seen = Read(fit(x, y, "gradient-descent", epochs=2).plot(kind=kind))
    for ticks in (seen.x_ticks, seen.y_ticks):
        values = [number(label) for _, label in ticks]
        assert len(values) >= 2 and values == sorted(set(values))
