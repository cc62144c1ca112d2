
// How far a student has come through the questions, and what they answered.
// `questions` are spans of steps, as [start, stop]. `progress` is plain data, which a page can keep:
// the last step whose outcome has been shown, and the answer given at each step.

function predicting(questions, progress = { reached: -1, answers: {} }) {
  // The step of the first question that is still to be answered.
  function open() {
    const [start] = questions.find(([, stop]) => stop - 1 > progress.reached) ?? [Infinity];
    return Math.max(start, progress.reached + 1);
  }

  function visit(step) {
    if (step < open()) progress.reached = Math.max(progress.reached, step);
  }

  return {
    open,
    visit,
    // Starts from this step. What comes before it is taken as given, and is not asked.
    arrive(step) {
      progress.reached = Math.max(step - 1, ...Object.keys(progress.answers));
      visit(step);
    },
    // The choice is null for a question that was passed over.
    answer(step, choice, right) {
      progress.answers[step] = { choice, right };
      progress.reached = step;
    },
    answerAt: (step) => progress.answers[step],
    seen: (step) => !questions.length || step <= progress.reached,
    score() {
      const given = Object.values(progress.answers).filter(({ choice }) => choice !== null);
      return [given.filter(({ right }) => right).length, given.length];
    },
  };
}
