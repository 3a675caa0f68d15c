// Draws the teacher's report: the scoreboard, and for each problem a grid of verdicts and a plot of times.

// Ranks the contestants by their totals. Equal totals share a rank.
[...contestants].filter(({total}) => total !== null).sort((a, b) => b.total - a.total).forEach((contestant, place, all) => {
  contestant.rank = place > 0 && all[place - 1].total === contestant.total ? all[place - 1].rank : place + 1;
});

// The scoreboard's sortable columns. `firstDirection` is 1 if the first click sorts in ascending order, and
// else -1.
const columns = [
  {title: 'Contestant', value: ({index}) => index, firstDirection: 1},
  ...problems.map(({name, weight}, problem) => ({title: weight === 1 ? name : `${name} ×${weight}`,
                                                 value: ({cells}) => cells[problem].score, firstDirection: -1})),
  {title: 'Total', value: ({total}) => total, firstDirection: -1},
];
const order = {column: columns[savedState().get('by')] ?? columns.at(-1), direction: savedState().get('up') ? 1 : -1};
const find = document.getElementById('find');
const scoreAndStatus = ({status, score}) => (score === null ? status : `${score} ${status}`);


// Returns the contestants who match the search, in the chosen order. Contestants without a score come last in
// either direction.
function chosenContestants() {
  return matching(contestants, find.value).sort((a, b) => {
    const [x, y] = [a, b].map(order.column.value);
    if (x === null && y !== null) return 1;
    if (x !== null && y === null) return -1;
    return (x - y) * order.direction || a.index - b.index;
  });
}

function cellBadge(cell) {
  const attributes = {class: `badge ${cell.status}`, title: cell.adjustments || null};
  const text = scoreAndStatus(cell) + (cell.adjustments ? '*' : '');
  if (cell.attempts.length === 0) return element('span', attributes, text);
  return element('button', {...attributes, click: () => showSubmission(cell)}, text);
}

function scoreboard(chosen) {
  const heading = (column, place) => {
    const sorted = order.column === column;
    const sort = () => {
      Object.assign(order, {column, direction: sorted ? -order.direction : column.firstDirection});
      draw();
      document.querySelectorAll('#scoreboard th button')[place].focus();
    };
    const direction = order.direction > 0 ? 'ascending' : 'descending';
    const state = sorted ? direction : null;
    return element('th', {'aria-sort': state, class: place > 0 ? 'number' : null},
                   element('button', {class: 'plain', click: sort}, column.title));
  };
  const remarkIf = (condition, text) => (condition ? element('small', {}, text) : null);
  const row = (contestant) => element('tr', {},
    element('td', {class: 'number'}, contestant.rank ?? ''),
    element('td', {}, nameOf(contestant), remarkIf(contestant.late, ' late'), remarkIf(contestant.unmatched, ' not on the roster')),
    contestant.cells.map((cell) => element('td', {class: 'number'}, cellBadge(cell))),
    element('td', {class: 'number'}, element('b', {}, contestant.total ?? '?')),
    element('td', {class: 'number'}, element('a', {href: `feedback/${encodeURIComponent(contestant.feedback)}`}, 'feedback')));
  const headings = [element('th', {class: 'number'}, 'Rank'), columns.map(heading), element('th')];
  return [element('h2', {}, 'Scoreboard'), longTable({id: 'scoreboard'}, headings, chosen, row)];
}

// Returns a table with a row for each submission, and a coloured square for each test.
function verdictGrid(problem, cells) {
  const [maxTests, maxCells] = [1000, 20000];
  const tests = problem.tests.slice(0, maxTests);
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
  const cut = problem.tests.length > maxTests ? ` Only the first ${maxTests} tests are shown.` : '';
  return [longTable({class: 'grid'}, [element('th'), element('th'), tests.map(heading)], cells, row,
                    Math.ceil(maxCells / problems.length / tests.length)),
          element('small', {}, key, cut)];
}

function problemView(problem, index, chosen) {
  const cells = chosen.map((contestant) => contestant.cells[index]).filter((cell) => cell.submission !== null);
  return [
    element('h2', {}, problem.title, ' ', element('small', {}, `${pluralize(problem.tests.length, 'test')}, ${problem.limits}`)),
    problem.notices.map((notice) => element('p', {class: 'said'}, `Note: ${notice}`)),
    cells.length === 0 ? element('p', {}, 'No submissions.') : [
      insights(problem, cells),
      element('h3', {}, 'Verdicts'),
      verdictGrid(problem, cells),
      element('h3', {}, 'CPU time ', element('small', {}, 'passed tests are green, and failed tests red')),
      timePlot(problem, cells.map(({owner, submission}) => ({owner, submission: submissions[submission]}))),
    ],
  ];
}

// Returns a heading and a table of `items`, or null if there are no items.
function listSection(title, hint, headings, items, cellsOf, initialRows) {
  if (items.length === 0) return null;
  const heading = hint ? element('h2', {}, `${title} `, element('small', {}, hint)) : element('h2', {}, title);
  return [heading, plainTable(headings, items, cellsOf, initialRows)];
}

// Returns the section about the files that were not graded, with junk files folded away, or null if there are
// none.
function skippedFilesSection() {
  if (skipped.length === 0) return null;
  const fileTable = (items) => plainTable(['File', 'Reason'], items, ({file, reason}) => [element('code', {}, file), reason]);
  const junk = skipped.filter((file) => file.litter);
  const others = skipped.filter((file) => !file.litter);
  const section = [element('h2', {}, 'Files not graded')];
  if (others.length > 0) section.push(fileTable(others));
  if (junk.length > 0) {
    const summary = element('summary', {}, `Hidden and temporary files, and files that the judge wrote (${junk.length})`);
    section.push(element('details', {}, summary, fileTable(junk)));
  }
  return section;
}

// Returns the lists of whatever needs the teacher's attention, such as unmatched students and adjusted
// scores.
function noticeLists(chosen) {
  const faults = submissions.filter(({verdict}) => verdict === 'JE');
  const unmatched = contestants.filter((contestant) => contestant.unmatched);
  const adjusted = chosen.flatMap(({cells}) => cells).filter(({adjustments}) => adjustments);
  const noted = chosen.filter(({note}) => note);
  const changeCells = ({contestant, problem, before, after}) => [contestant, problem, scoreAndStatus(before), scoreAndStatus(after)];
  return [
    listSection('Not matched to the roster', 'these are left out of upload.csv', ['Contestant', 'Reason'], unmatched,
                (contestant) => [nameOf(contestant), contestant.unmatched]),
    listSection('Adjusted scores', 'marked * above', ['Contestant', 'Problem', 'Score', 'Reasons'], adjusted,
                (cell) => [nameOf(cell.owner), cell.problem.name, cellBadge(cell), cell.adjustments], 20),
    listSection('Notes', '', ['Contestant', 'Note'], noted, (contestant) => [nameOf(contestant), contestant.note], 20),
    listSection('Ungraded', 'the next run tries these again', ['File', 'Cause'], faults,
                ({file, message}) => [element('code', {}, file), message.split('\n')[0]]),
    listSection('Changed since the last run', '', ['Contestant', 'Problem', 'Before', 'Now'], changes, changeCells),
    listSection('Inputs that break full marks', 'no score has changed; the files are in hacks/',
                ['Problem', 'File', 'Input', 'Breaks'], hacks,
                ({problem, file, summary, breaks}) => [problem, element('code', {}, file), element('code', {}, summary), breaks]),
    skippedFilesSection(),
  ];
}

function searchStatus(matchCount) {
  const typed = find.value.trim();
  if (typed === '') return '';
  return matchCount === 0 ? `Nobody matches “${typed}”.` : `${matchCount} of ${contestants.length} match.`;
}

function draw() {
  const chosen = chosenContestants();
  saveState({find: find.value, by: columns.indexOf(order.column), up: order.direction > 0 ? 1 : ''});
  document.getElementById('found').textContent = searchStatus(chosen.length);
  document.querySelector('main').replaceChildren(chosen.length === 0 ? '' : element('div', {},
    scoreboard(chosen), histogram(chosen, maxTotal), noticeLists(chosen),
    problems.map((problem, index) => problemView(problem, index, chosen))));
}

function drawSummary() {
  const summary = document.getElementById('summary');
  const withoutTotal = contestants.filter(({total}) => total === null).length;
  summary.append(`${pluralize(submissions.length, 'submission')} from ${pluralize(contestants.length, 'contestant')}. `);
  if (withoutTotal > 0) summary.append(element('span', {class: 'badge unclear'}, `${withoutTotal} without a total yet`));
  summary.append(' ');
  if (hasSimilarity) summary.append(element('a', {href: 'similarity.html'}, 'Similar submissions'));
}

drawSummary();
closeOnBackdrop(document.getElementById('submission'));
find.value = savedState().get('find') ?? '';
find.addEventListener('input', draw);
draw();
