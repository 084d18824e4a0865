/** Gives every emoji two columns. xterm.js's tables end at Unicode 11, and know no sequences. */

const IS_WIDE = /\p{Emoji_Presentation}/u;
const IS_EMOJI = /\p{Emoji}/u;
const IS_SKIN_TONE = /\p{Emoji_Modifier}/u;
const IS_HALF_FLAG = /\p{Regional_Indicator}/u;
const AS_EMOJI = "\ufe0f";
const JOINER = "\u200d";
/** What the cell so far holds. */
const [OTHER, EMOJI, JOINING, HALF_FLAG] = [0, 1, 2, 3];

/** @param {import("@xterm/xterm").Terminal} terminal */
export function widenEmoji(terminal) {
  /** @param {import("@xterm/xterm").IUnicodeVersionProvider} tables */
  const register = (tables) =>
    terminal.unicode.register({
      version: "emoji",
      wcwidth: (code) => tables.wcwidth(code),
      charProperties: (code, before) =>
        (code > 0x7f && emojiProperties(String.fromCodePoint(code), before)) ||
        tables.charProperties(code, before) | (isEmoji(code) ? pack(EMOJI, 0, false) : 0),
    });
  // The addon hands its tables to nothing but a terminal.
  new Unicode11Addon.Unicode11Addon().activate(/** @type {any} */ ({ unicode: { register } }));
  terminal.unicode.activeVersion = "emoji";
}

/** @param {number} code */
function isEmoji(code) {
  return IS_EMOJI.test(String.fromCodePoint(code));
}

/**
 * @param {string} character
 * @param {number} before The properties of the character before it.
 */
function emojiProperties(character, before) {
  const held = before >> 3;
  if (IS_HALF_FLAG.test(character))
    return held === HALF_FLAG ? pack(OTHER, 2, true) : pack(HALF_FLAG, 1, false);
  if (held === EMOJI && character === JOINER) return pack(JOINING, 2, true);
  if (held === EMOJI && (character === AS_EMOJI || IS_SKIN_TONE.test(character)))
    return pack(EMOJI, 2, true);
  if (held === JOINING && IS_EMOJI.test(character)) return pack(EMOJI, 2, true);
  return IS_WIDE.test(character) ? pack(EMOJI, 2, false) : 0;
}

/**
 * A character's properties, as xterm.js packs them.
 * @param {number} held
 * @param {number} width
 * @param {boolean} joins Whether it shares the cell of the character before it.
 */
function pack(held, width, joins) {
  return (held << 3) | (width << 1) | Number(joins);
}
