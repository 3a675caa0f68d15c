// Helpers that build DOM elements for the teacher's report. A string only ever becomes a text node or an
// attribute value, never markup, so students' text cannot inject HTML.

// Sets the node's attributes, appends its children, and returns it. An attribute whose value is a function
// becomes an event listener. Null attributes, and null or empty children, are skipped.
function populate(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') node.addEventListener(name, value);
    else if (value !== null) node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child !== null && child !== '') node.append(child);
  return node;
}

const element = (tag, attributes = {}, ...children) => populate(document.createElement(tag), attributes, children);
const svgElement = (tag, attributes, ...children) =>
  populate(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

const pluralize = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;
const outOf = (score, maxScore) => (maxScore === null ? `${score}` : `${score}/${maxScore}`);
const milliseconds = (us) => `${(us / 1000).toFixed(1)} ms`;
const nameOf = (contestant) => element('bdi', {class: 'name', title: contestant.name}, contestant.name);

// Returns a table that renders only its first rows, with a button that shows more. `rowOf` makes the row for
// an item.
function longTable(attributes, headings, items, rowOf, initialRows = 500) {
  const body = element('tbody');
  const more = element('button', {class: 'more', click: () => showMoreRows()});
  const showMoreRows = () => {
    const start = body.rows.length;
    body.append(...items.slice(start, start + Math.max(initialRows, Math.min(start * 4, 500))).map(rowOf));
    const left = items.length - body.rows.length;
    more.textContent = `Show more (${left} left)`;
    more.hidden = left === 0;
  };
  showMoreRows();
  const table = element('table', attributes, element('thead', {}, element('tr', {}, headings)), body);
  return element('div', {class: 'scroll'}, table, more);
}

// Returns a longTable() with text headings. `cellsOf` returns the contents of the cells for an item.
function plainTable(headings, items, cellsOf, initialRows = 500) {
  const rowOf = (item) => element('tr', {}, cellsOf(item).map((cell) => element('td', {}, cell)));
  return longTable({}, headings.map((heading) => element('th', {}, heading)), items, rowOf, initialRows);
}
