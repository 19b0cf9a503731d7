"""Lessons: their files, and the check of what they claim."""
