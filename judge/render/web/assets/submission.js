// The dialog of the teacher's report that shows one submission in full.

// Returns the lines with numbers, starting at `first`. The line numbered `markedLine` is built from `before`,
// `token` and `after`, with the token highlighted.
function numberedLines(lines, first = 1, markedLine = null, [before, token, after] = []) {
  const lineOf = (line, index) => (first + index === markedLine
    ? element('div', {'data-line': markedLine, class: 'marked'}, before, element('mark', {}, token), after)
    : element('div', {'data-line': first + index}, line));
  return element('div', {class: 'lines'}, lines.map(lineOf));
}

const linesOf = (text) => numberedLines(text.replace(/\n$/, '').split('\n'));

function excerptView(heading, excerpt) {
  let extent = '';
  if (excerpt.total_lines === 0) extent = 'empty';
  else if (excerpt.lines.length < excerpt.total_lines) extent = `part of ${pluralize(excerpt.total_lines, 'line')}`;
  return element('div', {}, element('h4', {}, heading, ' ', element('small', {}, extent)),
                 numberedLines(excerpt.lines, excerpt.first_line, excerpt.marked_line, excerpt.marked));
}

// Shows a test's input as far as the report has it, and the command that writes the whole input to a file.
function inputView(problem, test, excerpts) {
  const whole = problem.inputs[test];
  // `judge gen` takes a test's name as a glob pattern, so its wildcards are escaped.
  const name = problem.tests[test].replace(/[*?[\\]/g, '\\$&');
  const command = `${problem.gen} ${/^[\w/.-]+$/.test(name) ? name : `'${name.replaceAll("'", "'\\''")}'`}`;
  let input = null;
  if (whole !== null) input = [element('h4', {}, 'Input'), element('div', {class: 'whole', tabindex: 0}, linesOf(whole))];
  else if (excerpts) input = excerptView('Input', excerpts.input);
  return element('div', {class: 'input'}, input,
                 element('small', {}, 'To write this input to a file, run: '), element('code', {}, command));
}

// Returns the views of what a program wrote in one test, and of what was expected.
function outputViews(submission, excerpts) {
  if (!excerpts) return [];
  const outputHeading = submission.as_class ? 'Returned' : 'Output';
  const views = excerpts.transcript
    ? [excerptView('Conversation', excerpts.transcript)]
    : [excerptView('Expected', excerpts.expected), excerptView(outputHeading, excerpts.output)];
  if (excerpts.stderr.total_lines > 0) views.push(excerptView('Standard error', excerpts.stderr));
  return views;
}

function testView(submission, problem, test) {
  const verdict = submission.verdicts[test];
  const {message = '', excerpts = null} = submission.more[test] ?? {};
  const usage = `${milliseconds(submission.cpu_us[test])}, ${(submission.memory_kib[test] / 1024).toFixed(1)} MiB`;
  const views = outputViews(submission, excerpts);
  return [
    element('h3', {}, testLabel(problem, test), ' ', element('span', {class: `badge ${verdict}`}, verdict), ' ',
            element('small', {}, usage)),
    element('p', {class: 'said'}, message),
    excerpts || verdict === 'AC' || verdict === 'JE' ? element('div', {class: 'excerpts'}, views)
      : element('small', {}, 'The output is kept only for the first failed tests.'),
    inputView(problem, test, excerpts),
  ];
}

// Shows one test in detail (`chosen`, or else the first failure), the groups' scores, and a plot and a table
// of all tests.
function runsView(cell, submission, chosen) {
  const {problem} = cell;
  const failure = submission.verdicts.findIndex((verdict) => verdict !== 'AC');
  const test = chosen ?? failure;
  const testCells = (index) => {
    const verdict = submission.verdicts[index];
    const {message = '', rerun = false, credit = 0} = submission.more[index] ?? {};
    const text = verdict === 'partial' ? `${Math.round(credit * 100)}%` : verdict;
    return [element('button', {class: 'link', click: () => showSubmission(cell, index, submission)}, testLabel(problem, index)),
            element('span', {class: `badge ${verdict}`}, text),
            element('div', {class: 'number'}, milliseconds(submission.cpu_us[index])),
            element('div', {class: 'number'}, `${(submission.memory_kib[index] / 1024).toFixed(1)} MiB`),
            message + (rerun ? ' (run again with the other cores idle)' : '')];
  };
  const groupCells = (group) =>
    [group.name, `${group.passed}/${group.tests}`, group.max_score === 0 ? '' : outOf(group.score, group.max_score)];
  const scored = submission.groups.some((group) => group.max_score !== 0);
  const groupTable = scored ? plainTable(['Group', 'Passed', 'Points'], submission.groups, groupCells) : null;
  return [
    test >= 0 ? testView(submission, problem, test) : null,
    groupTable,
    element('h3', {}, 'CPU time'),
    timePlot(problem, [{owner: cell.owner, submission}]),
    element('details', {}, element('summary', {}, 'All tests'),
            plainTable(['Test', 'Verdict', 'CPU', 'Memory', 'Message'], [...problem.tests.keys()], testCells)),
  ];
}

// Returns a button for each of the contestant's attempts, or null if the only attempt is the one that counts.
function attemptsView(cell, shown) {
  const button = ({submission, score, late}, place) => {
    const attempt = submissions[submission];
    let label = `${place + 1}: ${score ?? '?'} ${attempt.verdict}`;
    if (late) label += ', late';
    if (submission === cell.submission) label += ', counts';
    return element('button', {
      class: `badge ${attempt.verdict}`,
      'aria-current': attempt === shown ? 'true' : null,
      click: () => showSubmission(cell, null, attempt),
    }, label);
  };
  return cell.attempts.length < 2 && cell.submission !== null ? null
    : element('p', {}, 'Attempts ', cell.attempts.map((attempt, place) => [button(attempt, place), ' ']));
}

// Opens the dialog for a submission, by default the one that counts. It shows `test`, or else the first
// failed test.
function showSubmission(cell, test, submission = submissions[cell.submission ?? cell.attempts.at(-1).submission]) {
  const dialog = document.getElementById('submission');
  const {owner, problem} = cell;
  const {verdict} = submission;
  const counts = submission.index === cell.submission;
  const score = counts ? cell.score : submission.score;
  const ran = submission.verdicts.some((code) => code !== 'SKIP');
  const facts = [submission.file, submission.language];
  if (submission.time) facts.push(`handed in ${submission.time}`);
  if (submission.workers.length > 0) facts.push(`judged on ${submission.workers.join(', ')}`);
  const listing = ([name, text]) => element('details', {open: ''}, element('summary', {}, name), linesOf(text));
  const title = element('h2', {id: 'title', tabindex: -1}, element('bdi', {}, owner.name), `: ${problem.title}`);
  const verdictText = verdict === 'JE' ? 'ungraded (JE)' : verdict;
  const scoreText = score === null ? '' : outOf(score, problem.max_score);
  const parts = [
    title,
    element('button', {class: 'close', click: () => dialog.close()}, 'Close'),
    element('p', {}, element('span', {class: `badge ${verdict}`}, verdictText), ' ', element('b', {}, scoreText), ' ',
            element('small', {}, facts.join(' · '))),
  ];
  if (counts && cell.adjustments) parts.push(element('p', {class: 'said'}, cell.adjustments));
  parts.push(attemptsView(cell, submission));
  if (verdict === 'CE') parts.push(element('h3', {}, 'Compiler output'));
  if (verdict === 'CE' || verdict === 'JE') parts.push(element('pre', {}, submission.message));
  parts.push(submission.notes.map((note) => element('p', {class: 'said'}, `Note: ${note}`)));
  if (ran) parts.push(runsView(cell, submission, test));
  parts.push(submission.listing.map(listing));
  dialog.replaceChildren(element('div', {}, parts));
  if (!dialog.open) dialog.showModal();
  title.focus();
  dialog.scrollTop = 0;
}

// Makes a click outside the dialog close it. A drag that only ends outside, as when text is selected, does
// not.
function closeOnBackdrop(dialog) {
  const isBeside = ({clientX, clientY}) => {
    const {left, right, top, bottom} = dialog.getBoundingClientRect();
    return clientX < left || clientX > right || clientY < top || clientY > bottom;
  };
  let beganBeside = false;
  dialog.addEventListener('pointerdown', (event) => (beganBeside = isBeside(event)));
  dialog.addEventListener('click', (event) => {
    if (beganBeside && event.target === dialog && isBeside(event)) dialog.close();
  });
}
