"""Every worked number of the two lectures."""

from fractions import Fraction as F

import pytest

from purelin import fit, fit_file

AGE_HEIGHT, CALORIES = [[5, 20], [22, 50], [50, 48]], [1500, 2500, 2000]
STEP = {"start": [550, -20, 50], "rate": 0.0001}


def exact(*texts):
    return list(map(F, texts))


def test_calories_before_the_step():
    start = fit(AGE_HEIGHT, CALORIES, "gradient-descent", epochs=0, **STEP)
    assert start.residuals == [50, -110, 50]
    assert start.loss == 17100


def test_calories_after_updating_w2():
    step = fit(AGE_HEIGHT, CALORIES, "gradient-descent", epochs=1, update="w2", **STEP)
    assert step.weights == exact("550", "-20", "49.79")
    assert step.loss == F("16447.4964")


def test_calories_after_updating_every_weight():
    step = fit(AGE_HEIGHT, CALORIES, "gradient-descent", epochs=1, **STEP)
    assert step.weights == exact("549.999", "-19.967", "49.79")
    assert [(w - w0) * 10000 for w, w0 in zip(step.weights, STEP["start"])] == [-10, 330, -2100]


def test_calories_by_the_normal_equation():
    solved = fit(AGE_HEIGHT, CALORIES)
    assert solved.weights == [F(17000, 23), F(-6500, 437), F(18250, 437)]
    assert solved.loss == 0


def test_challenge_question(cases):
    first = fit([[0.5, -0.2]], [1], "delta-rule", bias=False, start=1, rate=1, epochs=1)
    assert first.weights == exact("1.35", ".86")
    epoch = fit_file(cases / "challenge.toml")
    assert epoch.weights == exact("-.4", ".86")
    assert epoch.predictions == [F(".12")]


@pytest.mark.parametrize(
    ("rows", "weights"),
    [
        (1, (".14", ".042", ".112")),
        (2, (".05868", ".066396", "-.018112")),
        (3, (".29499272", ".279077448", "-.018112")),
    ],
)
def test_delta_rule_homework_row_by_row(rows, weights):
    X, t = [[0.3, 0.8], [-0.3, 1.6], [0.9, 0]], [0.7, -0.1, 1.3]
    assert fit(X[:rows], t[:rows], "delta-rule", rate=0.2, epochs=1).weights == exact(*weights)


def test_delta_rule_homework_prediction(cases):
    assert fit_file(cases / "delta_homework.toml").predict([1, 0.5]) == F(".565014168")


def test_dosage_without_rounding(cases):
    line = fit_file(cases / "dosage.toml")
    assert line.weights == pytest.approx([-3.72079327123, 0.10920455852], abs=5e-12)
    assert line.predict(10) == pytest.approx(0.0673110286, abs=5e-11)


def test_dosage_by_the_slides_own_rounding(cases):
    rounding = {"logit": 2, "w1": 2, "w0": 1}
    line = fit_file(cases / "dosage.toml", round=rounding)
    assert line.weights == [-3.8, 0.11]
    assert line.predictions == pytest.approx([0.06297], abs=5e-6)
    assert fit_file(cases / "dosage.toml", round=rounding | {"prediction": 2}).predictions == [0.06]


def test_dosage_by_maximum_likelihood(cases):
    w0, w1 = fit_file(cases / "dosage.toml", method="logistic").weights
    assert (round(w0, 3), round(w1, 4)) == (-3.836, 0.1117)


def test_heart_rate_homework(cases):
    line = fit_file(cases / "heart.toml")
    assert line.weights == pytest.approx([-4.2526926130, 0.0621226662], abs=5e-11)
    assert line.predict(60) == pytest.approx(0.3716061324, abs=5e-11)
    assert round(fit_file(cases / "heart.toml", method="logistic").predict(60), 4) == 0.3744


@pytest.mark.parametrize(
    "line",
    [
        "residuals 50, −110, 50",
        "loss 17,100 17100",
        "per weight −10, 330, −2100",
        "49.79 49.79",
        "16,447.5 16447.4964",
        "549.999, −19.967, 49.79",
        "17000/23, −6500/437, 18250/437",
        ".3, 1.35 0.3, 1.35",
        "1.35, .86 1.35, 0.86",
        "−.4, .86 −0.4, 0.86",
        ".12 0.12",
        "0, 0.3066, 0.1184364",
        "0.29499272, 0.279077448, −0.018112",
        "0.565014168",
        ".20, .33, .67, .86 0.2, 0.33, 0.67, 0.86",
        "0.2, 1/3, 2/3, 6/7",
        ".25, .50, 2.0, 6.0 0.25, 0.5, 2, 6",
        "−1.39, −0.69, 0.69, 1.79 −1.39, −0.69, 0.69, 1.79",
        "−3.8 −3.8",
        "−2.7 −2.7",
        "−2.7 −2.628747686",
        "p(10) .06 0.06 ",
        "p(10) .06 0.067311028",
        "p(60) 0.3716061324",
    ],
)
def test_the_command_prints_each_beside_the_slides_figure(purelin, line):
    assert line in purelin("slides").words
