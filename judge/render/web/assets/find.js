// @ts-check
// Finding contestants. What is typed is kept in the address, so that Back returns to it.
/* exported matching, remembered, remember */

/** @param {string} text */
function folded(text) {
  /** @type {Record<string, string>} These have no accent to take off. */
  const plain = {ß: 'ss', ø: 'o', ł: 'l', đ: 'd', ı: 'i', æ: 'ae', œ: 'oe', '’': "'"};
  return text.toLowerCase().normalize('NFKD').replace(/\p{M}/gu, '').replace(/[ßøłđıæœ’]/g, (letter) => plain[letter]);
}

/**
 * By a verdict or status, or by the words of a name, id or group in any order. Capitals mean a verdict alone.
 * @param {Contestant[]} all
 * @param {string} typed
 */
function matching(all, typed) {
  const wanted = folded(typed.trim());
  /** @param {Contestant} contestant */
  const hasStatus = ({cells, late}) => cells.some(({status}) => status.toLowerCase() === wanted) || (late && wanted === 'late');
  /** @param {Contestant} contestant */
  const hasName = ({name, id, group}) => {
    const known = folded(`${name} ${id} ${group}`);
    return wanted.split(/[\s,]+/).every((word) => known.includes(word));
  };
  const isStatus = /^[A-Z]+$/.test(typed.trim()) && all.some(hasStatus);
  return all.filter((each) => hasStatus(each) || (!isStatus && hasName(each)));
}

const remembered = () => new URLSearchParams(location.hash.slice(1));

/** @param {Record<string, string>} state */
function remember(state) {
  history.replaceState(null, '', `#${new URLSearchParams(state)}`);
}
