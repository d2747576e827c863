"""From data files and options to a problem, and from a problem to its solution."""
