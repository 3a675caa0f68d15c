// @ts-check
// What the class as a whole did.
/* global element, plainTable, counted, milliseconds, nameOf, submissions, testLabel, showSubmission */
/* exported histogram, insights */

/** @param {Cell} cell */
const runOf = (cell) => submissions[Number(cell.submission)];

/** @type {(cell: Cell, test: number) => HTMLElement} */
const personLink = (cell, test) => element('button', {class: 'link', click: () => showSubmission(cell, test)}, nameOf(cell.owner));

/** @type {(share: number) => HTMLElement} */
const bar = (share) => element('div', {class: 'bar'}, element('div', {style: `width: ${100 * share}%`}));

/**
 * @param {Contestant[]} chosen
 * @param {number | null} most
 */
function histogram(chosen, most) {
  const totals = chosen.flatMap(({total}) => (total === null ? [] : [total]));
  const top = most || Math.max(1, ...totals);
  // Full marks have a column of their own.
  const counts = Array(11).fill(0);
  for (const total of totals) counts[Math.max(0, Math.min(10, Math.floor((10 * total) / top + 1e-9)))]++;
  /** @param {number} number */
  const short = (number) => Number(number.toPrecision(3));
  const sorted = totals.sort((a, b) => a - b);
  const median = (sorted[sorted.length >> 1] + sorted[(sorted.length - 1) >> 1]) / 2;
  const mean = totals.reduce((sum, total) => sum + total, 0) / totals.length;
  const columns = counts.map((count, place) => element('li', {},
    element('span', {}, count > 0 ? count : ''),
    element('div', {style: `height: ${(6 * count) / Math.max(...counts)}rem`}),
    element('small', {}, `${short((place * top) / 10)}${place < 10 ? '+' : ''}`)));
  return totals.length < 2 ? null : [
    element('h2', {}, 'Totals ', element('small', {}, `mean ${short(mean)}, median ${short(median)}`)),
    element('ol', {class: 'histogram', 'aria-label': 'Contestants by their total'}, columns),
  ];
}

/** @type {(problem: Problem, cells: Cell[]) => HTMLElement | null} */
function failuresByTest(problem, cells) {
  const ran = cells.filter((cell) => runOf(cell).verdicts[0] !== 'SKIP');
  const tests = problem.tests.map((_, test) => ({test, failed: ran.filter((cell) => runOf(cell).verdicts[test] !== 'AC')}));
  const failing = tests.filter(({failed}) => failed.length > 0).sort((a, b) => b.failed.length - a.failed.length);
  /** @param {{test: number, failed: Cell[]}} entry */
  const cellsOf = ({test, failed}) => {
    const verdicts = failed.map((cell) => runOf(cell).verdicts[test]);
    const kinds = [...new Set(verdicts)].sort().map((kind) => `${verdicts.filter((each) => each === kind).length} ${kind}`);
    const example = failed.find((cell) => runOf(cell).verdicts.findIndex((verdict) => verdict !== 'AC') === test) || failed[0];
    return [element('button', {class: 'link', click: () => showSubmission(example, test)}, testLabel(problem, test)),
            [`${failed.length} of ${ran.length}`, bar(failed.length / ran.length)], kinds.join(', ')];
  };
  return failing.length === 0 ? null : element('div', {class: 'failures'}, element('h3', {}, 'Failures for each test'),
                                               plainTable(['Test', 'Failed', 'With'], failing, cellsOf, 10));
}

/** @type {(problem: Problem, cells: Cell[]) => HTMLElement | null} */
function slowestAccepted(problem, cells) {
  const runs = cells.filter(({status}) => status === 'AC').map((cell) => {
    const times = runOf(cell).cpu_us;
    const us = times.reduce((a, b) => Math.max(a, b), 0);
    return {cell, us, test: times.indexOf(us)};
  }).sort((a, b) => b.us - a.us);
  /** @param {{cell: Cell, us: number, test: number}} run */
  const cellsOf = ({cell, us, test}) => [personLink(cell, test), [milliseconds(us), bar(us / 1000 / problem.limit_ms)], runOf(cell).language];
  return runs.length === 0 || runs[0].us === 0 ? null : element('div', {class: 'slowest'},
    element('h3', {}, 'Slowest accepted ', element('small', {}, 'against the limit')),
    plainTable(['Contestant', 'Longest test', 'Language'], runs, cellsOf, 10));
}

/** @type {(problem: Problem, cells: Cell[]) => HTMLElement | null} */
function sameWrongOutputs(problem, cells) {
  /** @typedef {{members: Cell[], tests: number[]}} Cluster */
  /** @type {Map<string, Cluster>} By who is in it. */
  const clusters = new Map();
  problem.tests.forEach((_, test) => {
    /** @type {Map<string, Cell[]>} */
    const byOutput = new Map();
    for (const cell of cells.filter((each) => runOf(each).verdicts[test] === 'WA')) {
      const {output} = runOf(cell).more[test] || {output: ''};
      const same = byOutput.get(output) || [];
      if (output) byOutput.set(output, same);
      same.push(cell);
    }
    for (const members of byOutput.values()) {
      const key = members.map(({owner}) => owner.index).join();
      const cluster = clusters.get(key) || {members, tests: []};
      if (new Set(members.map(({submission}) => submission)).size > 1) clusters.set(key, cluster);
      cluster.tests.push(test);
    }
  });
  const ranked = [...clusters.values()].sort((a, b) => b.members.length * b.tests.length - a.members.length * a.tests.length);
  /** @param {Cluster} cluster */
  const cellsOf = ({members, tests: [test, ...others]}) => [
    element('details', {open: members.length > 5 ? null : ''}, element('summary', {}, counted(members.length, 'contestant')),
            members.map((cell, place) => [place > 0 ? '; ' : '', personLink(cell, test)])),
    [testLabel(problem, test), others.length > 0 ? ` and ${others.length} more` : '', element('br'),
     element('small', {}, runOf(members[0]).more[test].message)],
  ];
  return ranked.length === 0 ? null : element('div', {class: 'same'}, element('h3', {}, 'The same wrong output'),
                                              plainTable(['Who', 'On'], ranked, cellsOf, 10));
}

/** @type {(problem: Problem, cells: Cell[]) => HTMLElement} */
const insights = (problem, cells) =>
  element('div', {class: 'insights'}, [failuresByTest, sameWrongOutputs, slowestAccepted].map((view) => view(problem, cells)));
