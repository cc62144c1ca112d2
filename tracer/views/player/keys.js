
// Which keys are the player's, and which belong to the control that has the focus.

const KEYS = {
  ArrowRight: "next", ArrowLeft: "previous", PageDown: "next", PageUp: "previous",
  "Shift ArrowRight": "next_phase", "Shift ArrowLeft": "previous_phase",
  ArrowDown: "next_level", ArrowUp: "previous_level", Home: "start", End: "end",
  Space: "play", "+": "faster", "=": "faster", "-": "slower",
  "/": "search", "?": "help", f: "full", F: "full", ㄹ: "full", Escape: "close",
};
const EDITING = /^(Shift )?(Control |Meta |Alt )(Arrow\w+|Home|End|Backspace|Delete|[acvxyz])$/i;

// "Shift Control z", "Space" or "?": a character needs no "Shift" to say how it was typed.
// Any key that an input method takes, such as the Enter that ends a syllable, is "Composing".
function keyName(event) {
  if (event.isComposing || event.keyCode === 229) return "Composing"; // Safari gives only the code
  const key = event.key === " " ? "Space" : event.key;
  const held = ["Control", "Meta", "Alt"].filter((each) => event.getModifierState(each));
  const shifted = event.shiftKey && (key.length > 1 || held.length > 0);
  return [...(shifted ? ["Shift"] : []), ...held, key].join(" ");
}

function belongsToControl(event) {
  const name = keyName(event);
  if (event.target.matches("button")) return name === "Enter" || name === "Space";
  if (!event.target.matches("input:not(.at-slider), select")) return false;
  if (["Escape", "Shift Enter", "PageUp", "PageDown"].includes(name)) return false;
  return !/Control |Meta |Alt /.test(name) || EDITING.test(name);
}
