// One submission in full.

function numberedLines(lines, first = 1, markedLine = null, [before, token, after] = []) {
  const lineOf = (line, index) => (first + index === markedLine
    ? element('div', {'data-line': markedLine, class: 'marked'}, before, element('mark', {}, token), after)
    : element('div', {'data-line': first + index}, line));
  return element('div', {class: 'lines'}, lines.map(lineOf));
}

const linesOf = (text) => numberedLines(text.replace(/\n$/, '').split('\n'));

function excerptView(heading, excerpt) {
  const extent = excerpt.total_lines === 0 ? 'empty'
    : excerpt.lines.length < excerpt.total_lines ? `part of ${counted(excerpt.total_lines, 'line')}` : '';
  return element('div', {}, element('h4', {}, heading, ' ', element('small', {}, extent)),
                 numberedLines(excerpt.lines, excerpt.first_line, excerpt.marked_line, excerpt.marked));
}

function inputView(problem, test, excerpts) {
  const whole = problem.inputs[test];
  // A name is a pattern there.
  const name = problem.tests[test].replace(/[*?[\\]/g, '\\$&');
  const command = `${problem.gen} ${/^[\w/.-]+$/.test(name) ? name : `'${name.replaceAll("'", "'\\''")}'`}`;
  return element('div', {class: 'input'},
    whole !== null ? [element('h4', {}, 'Input'), element('div', {class: 'whole', tabindex: 0}, linesOf(whole))]
      : excerpts ? excerptView('Input', excerpts.input) : null,
    element('small', {}, 'To write it to a file: '), element('code', {}, command));
}

function testView(submission, problem, test) {
  const verdict = submission.verdicts[test];
  const {message = '', excerpts = null} = submission.more[test] ?? {};
  const usage = `${milliseconds(submission.cpu_us[test])}, ${(submission.memory_kib[test] / 1024).toFixed(1)} MiB`;
  const views = !excerpts ? [] : excerpts.transcript ? [excerptView('Conversation', excerpts.transcript)]
    : [excerptView('Expected', excerpts.expected), excerptView(submission.as_class ? 'Returned' : 'Output', excerpts.output)];
  if (excerpts?.stderr.total_lines > 0) views.push(excerptView('Standard error', excerpts.stderr));
  return [
    element('h3', {}, testLabel(problem, test), ' ', element('span', {class: `badge ${verdict}`}, verdict), ' ',
            element('small', {}, usage)),
    element('p', {class: 'said'}, message),
    excerpts || verdict === 'AC' || verdict === 'JE' ? element('div', {class: 'excerpts'}, views)
      : element('small', {}, 'Only the first failures keep their output.'),
    inputView(problem, test, excerpts),
  ];
}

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
            message + (rerun ? ' (run again alone)' : '')];
  };
  const groupCells = (group) =>
    [group.name, `${group.passed}/${group.tests}`, group.max_score === 0 ? '' : outOf(group.score, group.max_score)];
  const scored = submission.groups.some((group) => group.max_score !== 0);
  return [
    test >= 0 ? testView(submission, problem, test) : null,
    scored ? plainTable(['Group', 'Passed', 'Points'], submission.groups, groupCells) : null,
    element('h3', {}, 'CPU time'),
    timePlot(problem, [{owner: cell.owner, submission}]),
    element('details', {}, element('summary', {}, 'All tests'),
            plainTable(['Test', 'Verdict', 'CPU', 'Memory', 'Message'], [...problem.tests.keys()], testCells)),
  ];
}

function attemptsView(cell, shown) {
  const button = ({submission, score, late}, place) => element('button', {
    class: `badge ${submissions[submission].verdict}`,
    'aria-current': submissions[submission] === shown ? 'true' : null,
    click: () => showSubmission(cell, null, submissions[submission]),
  }, `${place + 1}: ${score ?? '?'} ${submissions[submission].verdict}${late ? ', late' : ''}${submission === cell.submission ? ', counts' : ''}`);
  return cell.attempts.length < 2 && cell.submission !== null ? null
    : element('p', {}, 'Attempts ', cell.attempts.map((attempt, place) => [button(attempt, place), ' ']));
}

// Shows the first failure, unless a test is chosen.
function showSubmission(cell, test, submission = submissions[cell.submission ?? cell.attempts.at(-1).submission]) {
  const dialog = document.getElementById('submission');
  const {owner, problem} = cell;
  const {verdict} = submission;
  const counts = submission.index === cell.submission;
  const score = counts ? cell.score : submission.score;
  const ran = submission.verdicts.some((each) => each !== 'SKIP');
  const facts = [submission.file, submission.language];
  if (submission.time) facts.push(`handed in ${submission.time}`);
  if (submission.workers.length > 0) facts.push(`judged on ${submission.workers.join(', ')}`);
  const listing = ([name, text]) => element('details', {open: ''}, element('summary', {}, name), linesOf(text));
  const title = element('h2', {id: 'title', tabindex: -1}, element('bdi', {}, owner.name), `: ${problem.title}`);
  dialog.replaceChildren(element('div', {},
    title,
    element('button', {class: 'close', click: () => dialog.close()}, 'Close'),
    element('p', {}, element('span', {class: `badge ${verdict}`}, verdict === 'JE' ? 'ungraded (JE)' : verdict), ' ',
            element('b', {}, score === null ? '' : outOf(score, problem.max_score)), ' ',
            element('small', {}, facts.join(' · '))),
    counts && cell.adjustments ? element('p', {class: 'said'}, cell.adjustments) : null,
    attemptsView(cell, submission),
    verdict === 'CE' ? element('h3', {}, 'The compiler said') : null,
    verdict === 'CE' || verdict === 'JE' ? element('pre', {}, submission.message) : null,
    submission.notes.map((note) => element('p', {class: 'said'}, `Note: ${note}`)),
    ran ? runsView(cell, submission, test) : null,
    submission.listing.map(listing)));
  if (!dialog.open) dialog.showModal();
  title.focus();
  dialog.scrollTop = 0;
}

// A click beside it closes it, but not a drag that ends there, as when text is selected.
function closeOnBackdrop(dialog) {
  const isBeside = ({clientX, clientY}) => {
    const {left, right, top, bottom} = dialog.getBoundingClientRect();
    return clientX < left || clientX > right || clientY < top || clientY > bottom;
  };
  let beganBeside = false;
  dialog.addEventListener('pointerdown', (event) => (beganBeside = isBeside(event)));
  dialog.addEventListener('click', (event) => beganBeside && event.target === dialog && isBeside(event) && dialog.close());
}
