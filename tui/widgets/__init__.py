"""The parts of the screen. Each paints itself on a canvas, and none works out a prediction."""
