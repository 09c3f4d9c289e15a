"""The arithmetic of Perceptron Lab. It knows no screen."""
