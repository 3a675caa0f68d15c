// @ts-check
// The data of the teacher's page, as report/scoreboard_page.cpp writes it.
/* exported problems, contestants, submissions, skipped, changes, maxTotal, hasSimilarity, testLabel */

/**
 * @typedef {object} Problem
 * @property {string} name
 * @property {string} title
 * @property {number} limit_ms
 * @property {string[]} tests
 * @property {string[]} numbers What students' pages call the tests.
 *
 * @typedef {object} Submission
 * @property {number} index
 * @property {string[]} verdicts
 * @property {number[]} cpu_us
 * @property {string} verdict
 * @property {string} language
 * @property {Record<string, {message: string, output: string}>} more By test.
 *
 * @typedef {object} Cell
 * @property {string} status
 * @property {number | null} submission That counts.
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

/** @type {{problems: Problem[], contestants: Contestant[], skipped: object[], changes: object[],
 *          max_total: number | null, has_similarity: boolean}} */
const {problems, contestants, skipped, changes, max_total: maxTotal, has_similarity: hasSimilarity} = dataOf('class')[0];

/** @type {Submission[]} */
const submissions = [];
for (const each of dataOf('submission')) submissions[each.index] = {...each, verdicts: each.verdicts.split(' ')};
contestants.forEach((owner, index) => {
  owner.index = index;
  owner.cells.forEach((cell, problem) => Object.assign(cell, {owner, problem: problems[problem]}));
});

/** @type {(problem: Problem, test: number) => string} */
const testLabel = (problem, test) => `${problem.tests[test]} (${problem.numbers[test]})`;
