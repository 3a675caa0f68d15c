// One submission in full.

function numberedLines(lines, first = 1, marked = null) {
  const lineOf = (line, index) =>
    element('div', {'data-line': first + index, class: first + index === marked ? 'marked' : null}, line);
  return element('div', {class: 'lines'}, lines.map(lineOf));
}

function excerptView(heading, excerpt) {
  const extent = excerpt.total_lines === 0 ? 'empty'
    : excerpt.lines.length < excerpt.total_lines ? `part of ${counted(excerpt.total_lines, 'line')}` : '';
  return element('div', {}, element('h4', {}, heading, ' ', element('small', {}, extent)),
                 numberedLines(excerpt.lines, excerpt.first_line, excerpt.marked_line));
}

function testView(submission, problem, test) {
  const verdict = submission.verdicts[test];
  const {message = '', excerpts = null} = submission.more[test] ?? {};
  const usage = `${milliseconds(submission.cpu_us[test])}, ${(submission.memory_kib[test] / 1024).toFixed(1)} MiB`;
  const parts = [
    element('h3', {}, problem.tests[test], ' ', element('span', {class: `badge ${verdict}`}, verdict), ' ',
            element('small', {}, usage)),
    element('p', {class: 'said'}, message),
  ];
  if (!excerpts) {
    const lacking = verdict !== 'AC' && verdict !== 'JE';
    return [parts, lacking ? element('small', {}, 'Only the first failures keep their input and output.') : null];
  }
  const views = [excerptView('Input', excerpts.input)];
  if (excerpts.transcript) views.push(excerptView('Conversation', excerpts.transcript));
  else views.push(excerptView('Expected', excerpts.expected),
                  excerptView(submission.as_class ? 'Returned' : 'Output', excerpts.output));
  if (excerpts.stderr.total_lines > 0) views.push(excerptView('Standard error', excerpts.stderr));
  return [parts, element('div', {class: 'excerpts'}, views)];
}

function runsView(submission, problem, chosen) {
  const failure = submission.verdicts.findIndex((verdict) => verdict !== 'AC');
  const test = chosen ?? failure;
  const testCells = (index) => {
    const verdict = submission.verdicts[index];
    const {message = '', rerun = false, credit = 0} = submission.more[index] ?? {};
    const text = verdict === 'partial' ? `${Math.round(credit * 100)}%` : verdict;
    return [element('span', {class: 'name'}, problem.tests[index]), element('span', {class: `badge ${verdict}`}, text),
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
    timePlot(problem, [submission]),
    element('details', {}, element('summary', {}, 'All tests'),
            plainTable(['Test', 'Verdict', 'CPU', 'Memory', 'Message'], [...problem.tests.keys()], testCells)),
  ];
}

// Shows the first failure, unless a test is chosen.
function showSubmission(submission, problem, test = null) {
  const dialog = document.getElementById('submission');
  const {verdict, score} = submission;
  const ran = submission.verdicts.some((each) => each !== 'SKIP');
  const facts = [submission.file, submission.language];
  if (submission.workers.length > 0) facts.push(`judged on ${submission.workers.join(', ')}`);
  const listing = ([name, text]) =>
    element('details', {open: ''}, element('summary', {}, name), numberedLines(text.replace(/\n$/, '').split('\n')));
  dialog.replaceChildren(element('div', {},
    element('button', {class: 'close', click: () => dialog.close()}, 'Close'),
    element('h2', {}, element('bdi', {}, submission.owner.name), `: ${problem.title}`),
    element('p', {}, element('span', {class: `badge ${verdict}`}, verdict === 'JE' ? 'ungraded (JE)' : verdict), ' ',
            element('b', {}, score === null ? '' : outOf(score, problem.max_score)), ' ',
            element('small', {}, facts.join(' · '))),
    verdict === 'CE' ? element('h3', {}, 'The compiler said') : null,
    verdict === 'CE' || verdict === 'JE' ? element('pre', {}, submission.message) : null,
    submission.notes.map((note) => element('p', {class: 'said'}, `Note: ${note}`)),
    ran ? runsView(submission, problem, test) : null,
    submission.listing.map(listing)));
  dialog.showModal();
  dialog.scrollTop = 0;
}
