"""A class against an assignment. Start with student.py, which marks one submission."""
