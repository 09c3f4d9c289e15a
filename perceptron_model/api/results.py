"""What a model can be asked after it has learned. The names are those of `train`'s JSON, and of scikit-learn."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

from perceptron_model.api.estimator import not_fitted
from perceptron_model.api.fitted import Fitted
from perceptron_model.exact.matrix import Floats
from perceptron_model.learners.step import Step
from perceptron_model.problems.scaling import Scaling
from perceptron_model.separability.margin import Geometry


class Results:
    _result: Fitted | None = None

    @property
    def _fitted(self) -> Fitted:
        if self._result is None:
            raise not_fitted()
        return self._result

    def steps(self) -> Iterator[Step]:
        """Each step of the last fit, with its arithmetic."""
        return self._fitted.run().steps()

    @property
    def last_weights(self) -> tuple[Any, ...]:
        """The run's own, which are not those that answer if the best or the average is kept."""
        return self._fitted.learner.written(self._fitted.state.weights)

    @property
    def classes(self) -> tuple[Any, ...]:
        """The quiet label and then the one that fires, or the label of each row of weights."""
        return self._fitted.labelling.classes

    @property
    def outcome(self) -> str:
        return self._fitted.outcome

    @property
    def passes(self) -> int:
        return self._fitted.state.passes

    @property
    def updates(self) -> int:
        return self._fitted.state.updates

    @property
    def mistakes_per_pass(self) -> list[int] | None:
        counts = self._fitted.mistakes_per_pass
        return None if counts is None else counts.tolist()

    @property
    def mistakes_by_point(self) -> list[int] | None:
        """The updates that each row of X caused."""
        counts = self._fitted.mistakes_by_point
        return None if counts is None else list(counts.tolist())

    @property
    def errors(self) -> int:
        """How many of the training points are wrong."""
        return self._fitted.errors[0]

    @property
    def false_positives(self) -> int | None:
        return self._fitted.errors[1]

    @property
    def false_negatives(self) -> int | None:
        return self._fitted.errors[2]

    @property
    def confusion(self) -> list[list[int]]:
        """The training points by true class (rows) and answer (columns), in the order of `classes`."""
        return list(self._fitted.confusion.tolist())

    @property
    def loss(self) -> float | None:
        """For the delta rules: the mean of (target - sum)²."""
        return self._fitted.loss

    @property
    def scaling(self) -> Scaling | None:
        return self._fitted.learner.scaling

    @property
    def separable(self) -> bool | None:
        """Whether any line separates the data, whatever the run did. None if that could not be decided."""
        return self._fitted.findings.verdict.separable

    @property
    def separable_with_fixed_bias(self) -> bool | None:
        """The same with this W0, if it does not learn."""
        return self._fitted.findings.with_fixed_bias

    @property
    def geometry(self) -> Geometry | None:
        """For two classes: the radius, the margins and the bounds of the convergence theorem."""
        return self._fitted.geometry

    @property
    def rate_(self) -> Decimal:
        """The rate that was used, which the delta rules may have chosen."""
        return self._fitted.rate

    # As in scikit-learn.

    def __sklearn_is_fitted__(self) -> bool:
        return self._result is not None

    @property
    def classes_(self) -> NDArray[Any]:
        return self._fitted.labelling.array[self._fitted.labelling.sorting]

    @property
    def coef_(self) -> Floats:
        """One row, whose sum is positive for `classes_[1]`, or a row for each of `classes_`."""
        return self._fitted.rows[:, 1:]

    @property
    def intercept_(self) -> Floats:
        return self._fitted.rows[:, 0]

    @property
    def n_features_in_(self) -> int:
        return len(self._fitted.learner.points.names)

    @property
    def feature_names_in_(self) -> NDArray[Any]:
        columns = self._fitted.columns
        if not (columns and all(isinstance(name, str) for name in columns)):
            raise AttributeError("X had no names for its columns")
        return np.array(columns, dtype=object)
