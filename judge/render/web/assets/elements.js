// Building elements. Strings only ever become text nodes or attribute values, never markup.

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') node.addEventListener(name, value);
    else if (value !== null) node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child !== null && child !== '') node.append(child);
  return node;
}

const element = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
const shape = (tag, attributes, ...children) =>
  filled(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;
const outOf = (score, most) => (most === null ? `${score}` : `${score}/${most}`);
const milliseconds = (us) => `${(us / 1000).toFixed(1)} ms`;
const nameOf = (contestant) => element('bdi', {class: 'name', title: contestant.name}, contestant.name);

// A table that draws only its first rows, and the others on request.
function longTable(attributes, headings, items, rowOf, atOnce = 500) {
  const body = element('tbody');
  const more = element('button', {class: 'more', click: () => extend()});
  const extend = () => {
    const start = body.rows.length;
    body.append(...items.slice(start, start + Math.max(atOnce, Math.min(start * 4, 500))).map(rowOf));
    const left = items.length - body.rows.length;
    more.textContent = `Show more (${left} left)`;
    more.hidden = left === 0;
  };
  extend();
  const table = element('table', attributes, element('thead', {}, element('tr', {}, headings)), body);
  return element('div', {class: 'scroll'}, table, more);
}

function plainTable(headings, items, cellsOf, atOnce = 500) {
  const rowOf = (item) => element('tr', {}, cellsOf(item).map((cell) => element('td', {}, cell)));
  return longTable({}, headings.map((heading) => element('th', {}, heading)), items, rowOf, atOnce);
}
