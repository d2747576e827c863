"""Simulated students who do their own arithmetic, and the checker's marks on their sheets."""
