// @ts-check
// The statistics about the whole class in the teacher's report: the histogram of totals, the hardest tests,
// the slowest accepted submissions, and wrong outputs that several students share.
/* global element, plainTable, pluralize, milliseconds, nameOf, submissions, testLabel, showSubmission */
/* exported histogram, insights */

/** @param {Cell} cell */
const submissionOf = (cell) => submissions[Number(cell.submission)];

/** @type {(cell: Cell, test: number) => HTMLElement} */
const personLink = (cell, test) => element('button', {class: 'link', click: () => showSubmission(cell, test)}, nameOf(cell.owner));

/** @type {(share: number) => HTMLElement} */
const bar = (share) => element('div', {class: 'bar'}, element('div', {style: `width: ${100 * share}%`}));

/**
 * Returns a histogram of the contestants' totals in steps of a tenth, or null if there are fewer than two totals.
 * @param {Contestant[]} chosen
 * @param {number | null} maxTotal
 */
function histogram(chosen, maxTotal) {
  const totals = chosen.flatMap(({total}) => (total === null ? [] : [total]));
  const top = maxTotal || Math.max(1, ...totals);
  // Full marks have a column of their own.
  const counts = Array(11).fill(0);
  for (const total of totals) counts[Math.max(0, Math.min(10, Math.floor((10 * total) / top + 1e-9)))]++;
  /** @param {number} number */
  const short = (number) => Number(number.toPrecision(3));
  const sorted = totals.sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  const median = (sorted[Math.ceil(middle)] + sorted[Math.floor(middle)]) / 2;
  const mean = totals.reduce((sum, total) => sum + total, 0) / totals.length;
  /** @param {number} place */
  const labelOf = (place) => `${short((place * top) / 10)}${place < 10 ? '+' : ''}`;
  const columns = counts.map((count, place) => element('li', {},
    element('span', {}, count > 0 ? count : ''),
    element('div', {style: `height: ${(6 * count) / Math.max(...counts)}rem`}),
    element('small', {}, labelOf(place))));
  return totals.length < 2 ? null : [
    element('h2', {}, 'Totals ', element('small', {}, `mean ${short(mean)}, median ${short(median)}`)),
    element('ol', {class: 'histogram', 'aria-label': 'Contestants by their total'}, columns),
  ];
}

/** @type {(problem: Problem, cells: Cell[]) => HTMLElement | null} */
function failuresByTest(problem, cells) {
  const ran = cells.filter((cell) => submissionOf(cell).verdicts[0] !== 'SKIP');
  const tests = problem.tests.map((_, test) => ({test, failed: ran.filter((cell) => submissionOf(cell).verdicts[test] !== 'AC')}));
  const failing = tests.filter(({failed}) => failed.length > 0).sort((a, b) => b.failed.length - a.failed.length);
  /** @param {{test: number, failed: Cell[]}} entry */
  const cellsOf = ({test, failed}) => {
    const verdicts = failed.map((cell) => submissionOf(cell).verdicts[test]);
    const kinds = [...new Set(verdicts)].sort().map((kind) => `${verdicts.filter((verdict) => verdict === kind).length} ${kind}`);
    const example = failed.find((cell) => submissionOf(cell).verdicts.findIndex((verdict) => verdict !== 'AC') === test) || failed[0];
    return [element('button', {class: 'link', click: () => showSubmission(example, test)}, testLabel(problem, test)),
            [`${failed.length} of ${ran.length}`, bar(failed.length / ran.length)], kinds.join(', ')];
  };
  return failing.length === 0 ? null : element('div', {class: 'failures'}, element('h3', {}, 'Failures for each test'),
                                               plainTable(['Test', 'Failed', 'Verdicts'], failing, cellsOf, 10));
}

/** @type {(problem: Problem, cells: Cell[]) => HTMLElement | null} */
function slowestAccepted(problem, cells) {
  const runs = cells.filter(({status}) => status === 'AC').map((cell) => {
    const times = submissionOf(cell).cpu_us;
    const us = times.reduce((a, b) => Math.max(a, b), 0);
    return {cell, us, test: times.indexOf(us)};
  }).sort((a, b) => b.us - a.us);
  /** @param {{cell: Cell, us: number, test: number}} run */
  const cellsOf = ({cell, us, test}) => [personLink(cell, test), [milliseconds(us), bar(us / 1000 / problem.limit_ms)], submissionOf(cell).language];
  return runs.length === 0 || runs[0].us === 0 ? null : element('div', {class: 'slowest'},
    element('h3', {}, 'Slowest accepted submissions ', element('small', {}, 'a full bar is the time limit')),
    plainTable(['Contestant', 'Longest test', 'Language'], runs, cellsOf, 10));
}

/** @type {(problem: Problem, cells: Cell[]) => HTMLElement | null} */
function sameWrongOutputs(problem, cells) {
  /** @typedef {{members: Cell[], tests: number[]}} Cluster */
  /** @type {Map<string, Cluster>} Groups with the same wrong output, keyed by their members' indices. */
  const clusters = new Map();
  problem.tests.forEach((_, test) => {
    /** @type {Map<string, Cell[]>} */
    const byOutput = new Map();
    for (const cell of cells.filter((candidate) => submissionOf(candidate).verdicts[test] === 'WA')) {
      const {output} = submissionOf(cell).more[test] || {output: ''};
      const same = byOutput.get(output) || [];
      if (output) byOutput.set(output, same);
      same.push(cell);
    }
    for (const members of byOutput.values()) {
      const key = members.map(({owner}) => owner.index).join();
      const cluster = clusters.get(key) || {members, tests: []};
      // Students who handed in one submission together are not a cluster by themselves.
      if (new Set(members.map(({submission}) => submission)).size > 1) clusters.set(key, cluster);
      cluster.tests.push(test);
    }
  });
  const ranked = [...clusters.values()].sort((a, b) => b.members.length * b.tests.length - a.members.length * a.tests.length);
  /** @param {Cluster} cluster */
  const cellsOf = ({members, tests: [test, ...others]}) => {
    const links = members.map((cell, place) => [place > 0 ? '; ' : '', personLink(cell, test)]);
    const moreTests = others.length > 0 ? ` and ${others.length} more` : '';
    return [
      element('details', {open: members.length > 5 ? null : ''}, element('summary', {}, pluralize(members.length, 'contestant')), links),
      [testLabel(problem, test), moreTests, element('br'), element('small', {}, submissionOf(members[0]).more[test].message)],
    ];
  };
  return ranked.length === 0 ? null : element('div', {class: 'same'}, element('h3', {}, 'The same wrong output'),
                                              plainTable(['Contestants', 'Test'], ranked, cellsOf, 10));
}

/** @type {(problem: Problem, cells: Cell[]) => HTMLElement} */
const insights = (problem, cells) =>
  element('div', {class: 'insights'}, [failuresByTest, sameWrongOutputs, slowestAccepted].map((view) => view(problem, cells)));
