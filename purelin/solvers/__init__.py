"""Numerical machinery that the lectures do not teach, kept out of the lecture files."""
