// @ts-check
// The search for contestants in the teacher's report. The search and the sort order are kept in the URL's
// fragment, so that the browser's Back button restores them.
/* exported matching, savedState, saveState */

/**
 * Returns the text in lower case and without accents, for comparing names.
 * @param {string} text
 */
function normalized(text) {
  /** @type {Record<string, string>} Replacements for the characters that Unicode normalization leaves alone. */
  const plain = {ß: 'ss', ø: 'o', ł: 'l', đ: 'd', ı: 'i', æ: 'ae', œ: 'oe', '’': "'"};
  return text.toLowerCase().normalize('NFKD').replace(/\p{M}/gu, '').replace(/[ßøłđıæœ’]/g, (letter) => plain[letter]);
}

/**
 * Returns the contestants who have the typed verdict or status, or whose name, id or group has the typed words
 * in any order. A verdict that is typed in capitals, such as WA, is not looked for in names.
 * @param {Contestant[]} all
 * @param {string} typed
 */
function matching(all, typed) {
  const wanted = normalized(typed.trim());
  /** @param {Contestant} contestant */
  const hasStatus = ({cells, late}) => cells.some(({status}) => status.toLowerCase() === wanted) || (late && wanted === 'late');
  /** @param {Contestant} contestant */
  const hasName = ({name, id, group}) => {
    const known = normalized(`${name} ${id} ${group}`);
    return wanted.split(/[\s,]+/).every((word) => known.includes(word));
  };
  const isStatus = /^[A-Z]+$/.test(typed.trim()) && all.some(hasStatus);
  return all.filter((contestant) => hasStatus(contestant) || (!isStatus && hasName(contestant)));
}

const savedState = () => new URLSearchParams(location.hash.slice(1));

/** @param {Record<string, string>} state */
function saveState(state) {
  history.replaceState(null, '', `#${new URLSearchParams(state)}`);
}
