// @ts-check
// Reads the data of the teacher's report, which commands/grade/teacher_page.cpp embeds in the page as JSON.
// That file also joins the report's scripts into one, so they share their top-level names.
/* exported problems, contestants, submissions, skipped, changes, hacks, maxTotal, hasSimilarity, testLabel */

/**
 * @typedef {object} Problem
 * @property {string} name
 * @property {string} title
 * @property {number} limit_ms
 * @property {string[]} tests
 * @property {string[]} numbers The name of each test on the students' feedback pages.
 *
 * @typedef {object} Submission
 * @property {number} index
 * @property {string[]} verdicts
 * @property {number[]} cpu_us
 * @property {string} verdict
 * @property {string} language
 * @property {Record<string, {message: string, output: string}>} more Details of some tests, by test index.
 *
 * @typedef {object} Cell One contestant's result on one problem.
 * @property {string} status
 * @property {number | null} submission The index of the submission that counts, if there is one.
 * @property {Contestant} owner
 * @property {Problem} problem
 *
 * @typedef {object} Contestant
 * @property {number} index
 * @property {string} name
 * @property {string} id
 * @property {string} group
 * @property {boolean} late
 * @property {number | null} total
 * @property {Cell[]} cells
 */

/** @param {string} kind */
const dataOf = (kind) => [...document.querySelectorAll(`script.${kind}`)].map((node) => JSON.parse(node.textContent || ''));

/** @type {{problems: Problem[], contestants: Contestant[], skipped: object[], changes: object[], hacks: object[],
 *          max_total: number | null, has_similarity: boolean}} */
const {problems, contestants, skipped, changes, hacks, max_total: maxTotal, has_similarity: hasSimilarity} =
  dataOf('class')[0];

/** @type {Submission[]} */
const submissions = [];
for (const entry of dataOf('submission')) submissions[entry.index] = {...entry, verdicts: entry.verdicts.split(' ')};
contestants.forEach((owner, index) => {
  owner.index = index;
  owner.cells.forEach((cell, problem) => Object.assign(cell, {owner, problem: problems[problem]}));
});

/** @type {(problem: Problem, test: number) => string} */
const testLabel = (problem, test) => `${problem.tests[test]} (${problem.numbers[test]})`;
