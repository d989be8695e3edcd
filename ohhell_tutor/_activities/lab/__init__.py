"""Exercises in code, for the labs."""
