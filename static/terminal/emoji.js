/**
 * Gives every emoji two columns. xterm.js's tables end at Unicode 11, and do not know that several
 * characters can make one emoji, such as a flag or a hand with a skin tone.
 */

const IS_WIDE = /\p{Emoji_Presentation}/u;
const IS_EMOJI = /\p{Emoji}/u;
const IS_SKIN_TONE = /\p{Emoji_Modifier}/u;
const IS_HALF_FLAG = /\p{Regional_Indicator}/u;
const SHOW_AS_EMOJI = "\ufe0f";
const JOINER = "\u200d";
const LAST_ASCII = 0x7f;

/** What the last cell holds so far. xterm.js hands it back with the next character. */
const OTHER = 0;
const EMOJI = 1;
const EMOJI_AND_JOINER = 2;
const HALF_FLAG = 3;

/** xterm.js packs that, a width and "joins the last cell" into the bits of one number. */
const HOLDS_SHIFT = 3;
const WIDTH_SHIFT = 1;
const JOINS_BIT = 1;

/** @param {import("@xterm/xterm").Terminal} terminal */
export function widenEmoji(terminal) {
  /** @param {import("@xterm/xterm").IUnicodeVersionProvider} tables */
  function register(tables) {
    terminal.unicode.register({
      version: "emoji",
      wcwidth: (code) => tables.wcwidth(code),
      charProperties(code, before) {
        const character = String.fromCodePoint(code);
        const ours = code > LAST_ASCII ? emojiProperties(character, before) : null;
        if (ours !== null) return ours;
        // Even a digit may turn out to be the start of an emoji.
        const holds = IS_EMOJI.test(character) ? EMOJI : OTHER;
        return tables.charProperties(code, before) | (holds << HOLDS_SHIFT);
      },
    });
  }
  // The addon gives its tables only to a terminal, so it is handed something that looks like one.
  new Unicode11Addon.Unicode11Addon().activate(/** @type {any} */ ({ unicode: { register } }));
  terminal.unicode.activeVersion = "emoji";
}

/**
 * Null where xterm.js's own tables are right.
 * @param {string} character
 * @param {number} before The properties of the character before it.
 */
function emojiProperties(character, before) {
  const holds = before >> HOLDS_SHIFT;
  if (IS_HALF_FLAG.test(character)) {
    return holds === HALF_FLAG ? joinLastCell(OTHER) : newCell(HALF_FLAG, 1);
  }
  if (holds === EMOJI) {
    if (character === JOINER) return joinLastCell(EMOJI_AND_JOINER);
    if (character === SHOW_AS_EMOJI || IS_SKIN_TONE.test(character)) return joinLastCell(EMOJI);
  }
  if (holds === EMOJI_AND_JOINER && IS_EMOJI.test(character)) return joinLastCell(EMOJI);
  return IS_WIDE.test(character) ? newCell(EMOJI, 2) : null;
}

/**
 * @param {number} holds
 * @param {number} columns
 */
function newCell(holds, columns) {
  return (holds << HOLDS_SHIFT) | (columns << WIDTH_SHIFT);
}

/** @param {number} holds */
function joinLastCell(holds) {
  return newCell(holds, 2) | JOINS_BIT;
}
