/** Mends what xterm.js drops or garbles of text that no plain key press brought. */

import { coreOf } from "./xterm-core.js";

const MODIFIERS = ["Alt", "Control", "Meta", "Shift"];

/** @param {import("@xterm/xterm").Terminal} terminal */
export function takeDictation(terminal) {
  const { textarea } = terminal;
  if (!textarea) return;
  const core = coreOf(terminal);

  // While a key is down it takes all text for that key's, and it sees none come up elsewhere.
  const forgetKey = () => Object.assign(core, { _keyDownSeen: false, _keyPressHandled: false });
  textarea.addEventListener("blur", forgetKey);
  textarea.addEventListener("keydown", ({ key }) => MODIFIERS.includes(key) && forgetKey());

  // With a screen reader it takes no inserted text at all.
  textarea.addEventListener("input", (event) => {
    const isDropped = terminal.options.screenReaderMode && !core._keyDownSeen;
    const isText = event instanceof InputEvent && event.inputType === "insertText";
    if (isDropped && isText && event.data) terminal.input(event.data);
  });

  // It reads composed text from the field's end, though with a screen reader arrows move the caret.
  textarea.addEventListener("compositionstart", () => {
    const end = textarea.value.length;
    if (textarea.selectionStart !== end) textarea.setSelectionRange(end, end);
  });
}
