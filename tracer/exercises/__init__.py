"""Practice: questions, their marking, fresh problems, and checks of a student's own code."""
