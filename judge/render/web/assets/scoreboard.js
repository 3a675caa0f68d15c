// The page: the scoreboard, and for each problem a grid of verdicts and a plot of times.

// Equal totals share a rank.
[...contestants].filter(({total}) => total !== null).sort((a, b) => b.total - a.total).forEach((contestant, place, all) => {
  contestant.rank = place > 0 && all[place - 1].total === contestant.total ? all[place - 1].rank : place + 1;
});

const columns = [
  {title: 'Contestant', value: ({index}) => index, first: 1},
  ...problems.map(({name, weight}, problem) => ({title: weight === 1 ? name : `${name} ×${weight}`,
                                                 value: ({cells}) => cells[problem].score, first: -1})),
  {title: 'Total', value: ({total}) => total, first: -1},
];
const order = {column: columns[remembered().get('by')] ?? columns.at(-1), direction: remembered().get('up') ? 1 : -1};
const find = document.getElementById('find');
const mentionText = ({status, score}) => (score === null ? status : `${score} ${status}`);


// Those who have no score come last, in either direction.
function chosenContestants() {
  return matching(contestants, find.value).sort((a, b) => {
    const [x, y] = [a, b].map(order.column.value);
    return (x === null) - (y === null) || (x - y) * order.direction || a.index - b.index;
  });
}

function cellBadge(cell) {
  const attributes = {class: `badge ${cell.status}`, title: cell.adjustments || null};
  const text = mentionText(cell) + (cell.adjustments ? '*' : '');
  if (cell.attempts.length === 0) return element('span', attributes, text);
  return element('button', {...attributes, click: () => showSubmission(cell)}, text);
}

function scoreboard(chosen) {
  const heading = (column, place) => {
    const sorted = order.column === column;
    const sort = () => {
      Object.assign(order, {column, direction: sorted ? -order.direction : column.first});
      draw();
      document.querySelectorAll('#scoreboard th button')[place].focus();
    };
    const state = sorted ? (order.direction > 0 ? 'ascending' : 'descending') : null;
    return element('th', {'aria-sort': state, class: place > 0 ? 'number' : null},
                   element('button', {class: 'plain', click: sort}, column.title));
  };
  const row = (contestant) => element('tr', {},
    element('td', {class: 'number'}, contestant.rank ?? ''),
    element('td', {}, nameOf(contestant), contestant.late ? element('small', {}, ' late') : null,
            contestant.unmatched ? element('small', {}, ' not on the roster') : null),
    contestant.cells.map((cell) => element('td', {class: 'number'}, cellBadge(cell))),
    element('td', {class: 'number'}, element('b', {}, contestant.total ?? '?')),
    element('td', {class: 'number'}, element('a', {href: `feedback/${encodeURIComponent(contestant.feedback)}`}, 'feedback')));
  const headings = [element('th', {class: 'number'}, 'Rank'), columns.map(heading), element('th')];
  return [element('h2', {}, 'Scoreboard'), longTable({id: 'scoreboard'}, headings, chosen, row)];
}

function verdictGrid(problem, cells) {
  const [mostTests, mostCells] = [1000, 20000];
  const tests = problem.tests.slice(0, mostTests);
  const letters = {AC: '', partial: 'P', SKIP: ''};
  const ran = cells.map((cell) => submissions[cell.submission].verdicts).filter(([first]) => first !== 'SKIP');
  const heading = (name, test) => {
    const passed = ran.filter((verdicts) => verdicts[test] === 'AC').length;
    return element('th', {class: 'test', title: `${testLabel(problem, test)}: ${passed} of ${ran.length} passed`},
                   element('span', {}, testLabel(problem, test)));
  };
  const row = (cell) => {
    const submission = submissions[cell.submission];
    const square = (name, test) => {
      const verdict = submission.verdicts[test];
      const title = `${testLabel(problem, test)}: ${verdict}, ${milliseconds(submission.cpu_us[test])}`;
      return element('td', {class: verdict, 'data-test': test, title}, letters[verdict] ?? verdict[0]);
    };
    const click = ({target}) => target.dataset.test && showSubmission(cell, Number(target.dataset.test));
    return element('tr', {click}, element('th', {}, nameOf(cell.owner)),
                   element('td', {class: 'number'}, cellBadge(cell)), tests.map(square));
  };
  const key = 'Green is accepted; W wrong answer, T time, M memory, O output, R run-time error, P partial, ' +
              'J judge error; grey was not run. Click a square for the test, or a verdict for all of them.';
  const cut = problem.tests.length > mostTests ? ` Only the first ${mostTests} tests are shown.` : '';
  return [longTable({class: 'grid'}, [element('th'), element('th'), tests.map(heading)], cells, row,
                    Math.ceil(mostCells / problems.length / tests.length)),
          element('small', {}, key, cut)];
}

function problemView(problem, index, chosen) {
  const cells = chosen.map((contestant) => contestant.cells[index]).filter((cell) => cell.submission !== null);
  return [
    element('h2', {}, problem.title, ' ', element('small', {}, `${counted(problem.tests.length, 'test')}, ${problem.limits}`)),
    problem.notices.map((notice) => element('p', {class: 'said'}, `Note: ${notice}`)),
    cells.length === 0 ? element('p', {}, 'No submissions.') : [
      insights(problem, cells),
      element('h3', {}, 'Verdicts'),
      verdictGrid(problem, cells),
      element('h3', {}, 'CPU time ', element('small', {}, 'green passed, red failed')),
      timePlot(problem, cells.map(({owner, submission}) => ({owner, submission: submissions[submission]}))),
    ],
  ];
}

function lists(chosen) {
  const files = (items) => plainTable(['File', 'Reason'], items, ({file, reason}) => [element('code', {}, file), reason]);
  const [litter, others] = [true, false].map((kind) => skipped.filter((file) => file.litter === kind));
  const faults = submissions.filter(({verdict}) => verdict === 'JE');
  const unmatched = contestants.filter((contestant) => contestant.unmatched);
  const adjusted = chosen.flatMap(({cells}) => cells).filter(({adjustments}) => adjustments);
  const noted = chosen.filter(({note}) => note);
  const changeCells = ({contestant, problem, before, after}) => [contestant, problem, mentionText(before), mentionText(after)];
  return [
    unmatched.length === 0 ? null : [
      element('h2', {}, 'Not matched to the roster ', element('small', {}, 'so not in upload.csv')),
      plainTable(['Contestant', 'Reason'], unmatched, (contestant) => [nameOf(contestant), contestant.unmatched]),
    ],
    adjusted.length === 0 ? null : [
      element('h2', {}, 'Adjusted scores ', element('small', {}, 'marked * above')),
      plainTable(['Contestant', 'Problem', 'Score', 'Reasons'], adjusted,
                 (cell) => [nameOf(cell.owner), cell.problem.name, cellBadge(cell), cell.adjustments], 20),
    ],
    noted.length === 0 ? null : [
      element('h2', {}, 'Notes'),
      plainTable(['Contestant', 'Note'], noted, (contestant) => [nameOf(contestant), contestant.note], 20),
    ],
    faults.length === 0 ? null : [
      element('h2', {}, 'Ungraded ', element('small', {}, 'the next run tries these again')),
      plainTable(['File', 'Cause'], faults, ({file, message}) => [element('code', {}, file), message.split('\n')[0]]),
    ],
    changes.length === 0 ? null : [
      element('h2', {}, 'Changed since the last run'),
      plainTable(['Contestant', 'Problem', 'Before', 'Now'], changes, changeCells),
    ],
    skipped.length === 0 ? null : element('h2', {}, 'Files not graded'),
    others.length === 0 ? null : files(others),
    litter.length === 0 ? null
      : element('details', {}, element('summary', {}, `Hidden, temporary or the judge's own (${litter.length})`), files(litter)),
  ];
}

function draw() {
  const chosen = chosenContestants();
  remember({find: find.value, by: columns.indexOf(order.column), up: order.direction > 0 ? 1 : ''});
  document.getElementById('found').textContent = find.value.trim() === '' ? ''
    : chosen.length === 0 ? `Nobody matches “${find.value.trim()}”.` : `${chosen.length} of ${contestants.length} match.`;
  document.querySelector('main').replaceChildren(chosen.length === 0 ? '' : element('div', {},
    scoreboard(chosen), histogram(chosen, maxTotal), lists(chosen),
    problems.map((problem, index) => problemView(problem, index, chosen))));
}

const waiting = contestants.filter(({total}) => total === null).length;
document.getElementById('summary').append(
  `${counted(submissions.length, 'submission')} from ${counted(contestants.length, 'contestant')}. `,
  waiting > 0 ? element('span', {class: 'badge unclear'}, `${waiting} without a total yet`) : '', ' ',
  hasSimilarity ? element('a', {href: 'similarity.html'}, 'Similar submissions') : '');
closeOnBackdrop(document.getElementById('submission'));
find.value = remembered().get('find') ?? '';
find.addEventListener('input', draw);
draw();
