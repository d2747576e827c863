"""The known mistakes that code can make on a problem, each as a run of the real algorithm."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from purelin.checking.catalogue import mistakes_for
from purelin.checking.variants import Variant, outcome_of
from purelin.grading.questions import CodeQuestion
from purelin.problem.definition import Problem
from purelin.problem.solving import Solution
from purelin.problem.working import Outcome

Key = tuple[str, int]  # a mistake's id, and which way of making it: the same on every problem
MAX_UPDATES = 300  # a longer run is too slow to repeat for every mistake


class Recipe(NamedTuple):
    cause: str
    run: Callable[[], Outcome | None]


def recipes_for(question: CodeQuestion, problem: Problem) -> dict[Key, Recipe]:
    if problem.method.steps and len(problem.data.y) * (problem.options.epochs or 0) > MAX_UPDATES:
        return {}
    recipes, ways = {}, Counter[str]()
    for variant in _variants(problem):
        recipe = Recipe(variant.cause, partial(outcome_of, problem, variant))
        if variant.skip == len(problem.source.y):  # the last row, whatever its number
            recipes[variant.id, -1] = recipe
        elif variant.skip in (None, 1):  # a loop loses its first row or its last
            recipes[variant.id, ways[variant.id]] = recipe
            ways[variant.id] += 1
    if not (problem.evaluates_only or problem.method.exercise):
        recipes |= {(id, 0): recipe for id, recipe in _only_in_code(question, problem)}
    return recipes


def _variants(problem: Problem) -> list[Variant]:
    variants = mistakes_for(problem)
    if problem.evaluates_only and problem.method.target == "class":
        training = mistakes_for(problem.changed(epochs=1))  # its threshold also predicts
        variants += [v for v in training if "threshold" in v.options or "output" in v.cells]
    return variants


def _only_in_code(question: CodeQuestion, problem: Problem) -> Iterator[tuple[str, Recipe]]:
    if problem.method.steps and "start" in question.given:
        cause = "Your weights start from zeros, and not from the start that is passed in."
        yield "start-ignored", Recipe(cause, lambda: Solution(problem.changed(start=(0,))).outcome)
    if problem.options.bias and not question.ones and len(problem.labels) > 1:
        end = "last" if question.bias_last else "first"
        cause = f"Your bias is at the wrong end. Here it is the {end} of the weights."
        yield "bias-misplaced", Recipe(cause, partial(_rotated, problem, question.bias_last))


def _rotated(problem: Problem, bias_last: bool) -> Outcome:
    """The start is read, and the result returned, with the bias at the other end."""
    k, start = (1 if bias_last else -1), tuple(problem.start)
    w = Solution(problem.changed(start=start[k:] + start[:k])).outcome.weights
    return Outcome([*w[-k:], *w[:-k]])
