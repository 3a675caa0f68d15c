// Returns an SVG plot of the CPU time of each test against the time limit: bars for one submission, and dots
// for several. The scale is logarithmic, because most runs are far below the limit. Times are in
// microseconds.

function timePlot(problem, runs) {
  const [width, height, left, top, bottom] = [Math.min(900, Math.max(340, innerWidth - 48)), 210, 56, 14, 24];
  const limit = problem.limit_ms * 1000;
  const [minTime, maxTime] = [100, limit * 1.3];
  const step = (width - left) / problem.tests.length;
  const x = (test) => left + step * (test + 0.5);
  const y = (us) => {
    const share = Math.log(Math.min(Math.max(us, minTime), maxTime) / minTime) / Math.log(maxTime / minTime);
    return top + (height - top - bottom) * (1 - share);
  };
  const time = (us) => (us >= 1e6 ? `${us / 1e6} s` : `${us / 1000} ms`);
  const gridLine = (us, kind) => [
    svgElement('line', {class: kind, x1: left, x2: width, y1: y(us), y2: y(us)}),
    svgElement('text', {x: left - 6, y: y(us) + 4, 'text-anchor': 'end'}, time(us)),
  ];

  const parts = [gridLine(limit, 'limit'), svgElement('text', {x: width, y: y(limit) - 4, 'text-anchor': 'end'}, 'time limit')];
  for (let us = minTime; y(us) > y(limit) + 12; us *= 10) parts.push(gridLine(us, 'rule'));
  const labelEvery = Math.ceil(110 / step);
  for (let test = 0; test < problem.tests.length && x(test) < width - 60; test += labelEvery) {
    parts.push(svgElement('line', {class: 'rule', x1: x(test), x2: x(test), y1: y(minTime), y2: y(minTime) + 7}),
               svgElement('text', {x: x(test), y: height - 6, 'text-anchor': 'middle'}, problem.tests[test].slice(-18)));
  }

  // Of the runs that would cover each other in the plot, only the first is drawn.
  const drawn = new Set();
  for (const {owner, submission} of runs) {
    submission.verdicts.forEach((verdict, test) => {
      const us = submission.cpu_us[test];
      const kind = verdict === 'AC' ? 'passed' : 'failed';
      const place = `${Math.round(x(test) / 2)} ${Math.round(y(us) / 3)} ${kind}`;
      if (verdict === 'SKIP' || verdict === 'JE' || drawn.has(place)) return;
      drawn.add(place);
      const bar = Math.max(1, Math.min(24, step * 0.7));
      const tip = svgElement('title', {}, `${owner.name}, ${problem.tests[test]}: ${verdict}, ${milliseconds(us)}`);
      parts.push(runs.length > 1
        ? svgElement('circle', {class: kind, cx: x(test), cy: y(us), r: 3}, tip)
        : svgElement('rect', {class: kind, x: x(test) - bar / 2, width: bar, y: y(us) - 1, height: y(minTime) - y(us) + 1}, tip));
    });
  }
  const label = 'CPU time for each test, against the time limit';
  return svgElement('svg', {viewBox: `0 0 ${width} ${height}`, role: 'img', 'aria-label': label}, parts);
}
