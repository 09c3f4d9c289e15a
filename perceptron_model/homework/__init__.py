"""Marking traces worked by hand, and setting them as homework."""
