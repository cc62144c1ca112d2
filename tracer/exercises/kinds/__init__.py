"""The kinds of question. Each is a function here, and a row in `questions.KINDS`."""
