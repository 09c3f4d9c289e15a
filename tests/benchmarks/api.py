"""`Perceptron` beside scikit-learn's, on arrays that are already in memory.

    python -m tests.benchmarks.api

Each figure is the least CPU time of five. Both make the same passes.
"""

import numpy as np
from sklearn import datasets, linear_model
from threadpoolctl import threadpool_limits

from perceptron_model import Perceptron
from tests.benchmarks.timing import least_cpu_seconds


def compare(title, inputs, labels, passes):
    models = (
        Perceptron(tie="mistake", max_passes=passes),
        linear_model.Perceptron(max_iter=passes, tol=None, shuffle=False),
    )
    fit = [1000 * least_cpu_seconds(model.fit, inputs, labels, repeats=5) for model in models]
    predict = [1000 * least_cpu_seconds(model.predict, inputs, repeats=5) for model in models]
    for name, (ours, theirs) in (("fit", fit), ("predict", predict)):
        print(f"{title:28}{name:8}{ours:10,.2f} ms, scikit-learn {theirs:7,.2f} ms: {theirs / ours:.3f}× as fast")


def main():
    inputs, species = datasets.load_iris(return_X_y=True)
    compare("iris, virginica fires", inputs, species == 2, 1000)
    generator = np.random.default_rng(0)
    inputs = generator.normal(size=(100_000, 20))
    labels = (inputs @ generator.normal(size=20) > 0) ^ (generator.random(len(inputs)) < 0.1)
    compare("100,000 × 20, 4 places", inputs.round(4), labels, 3)
    compare("100,000 × 20, 17 digits", inputs, labels, 3)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
