"""Learn: lessons in which the learner makes the moves."""
