/** Text that no key press brought, such as dictation. xterm.js drops or garbles some of it. */

import { coreOf } from "./xterm-core.js";

const MODIFIERS = ["Alt", "Control", "Meta", "Shift"];
const LINE_BREAKS = ["insertLineBreak", "insertParagraph"];
const NEWLINES = /\r\n?|\n/g;

/** @param {import("@xterm/xterm").Terminal} terminal */
export function takeDictation(terminal) {
  const { textarea } = terminal;
  if (!textarea) return;
  const core = coreOf(terminal);

  // xterm.js ignores inserted text while it thinks that a key is down. That lasts for good if the
  // key came up in another element, and a modifier may be held down all through a dictation.
  function forgetKey() {
    core._keyDownSeen = false;
    core._keyPressHandled = false;
  }
  textarea.addEventListener("blur", forgetKey);
  textarea.addEventListener("keydown", ({ key }) => {
    if (MODIFIERS.includes(key)) forgetKey();
  });

  // xterm.js misses a dictated "new line", and with a screen reader all inserted text.
  // So inserted text is taken here, before it reaches the field.
  textarea.addEventListener("beforeinput", (event) => {
    if (core._keyDownSeen) return;
    let text = "";
    if (event.inputType === "insertText") text = event.data ?? "";
    else if (LINE_BREAKS.includes(event.inputType)) text = "\n";
    if (!text) return;
    event.preventDefault();
    terminal.input(text.replace(NEWLINES, "\r"));
  });

  // xterm.js reads composed text from the field's end, but a screen reader's arrows move the caret.
  textarea.addEventListener("compositionstart", () => {
    const end = textarea.value.length;
    if (textarea.selectionStart !== end) textarea.setSelectionRange(end, end);
  });
}
