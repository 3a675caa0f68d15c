// @ts-check
// Renders a statement's formulas with KaTeX, and makes the Copy buttons of its examples work.

/** @type {{render: (tex: string | null, into: Element, options: object) => void}} */
const math = Reflect.get(window, 'katex');

for (const equation of document.querySelectorAll('x-equation')) {
  const displayMode = equation.getAttribute('type') === 'display';
  math.render(equation.textContent, equation, {displayMode, throwOnError: false, maxSize: 50});
}

for (const sample of document.querySelectorAll('.sample')) {
  const button = sample.querySelector('button');
  const text = sample.querySelector('pre');
  if (!button || !text) continue;
  button.addEventListener('click', async () => {
    try {
      await navigator.clipboard.writeText(text.textContent || '');
      button.textContent = 'Copied';
    } catch {
      // The clipboard API is missing on a page that is not served securely, so the older command is tried.
      const selection = getSelection();
      if (selection) selection.selectAllChildren(text);
      button.textContent = document.execCommand('copy') ? 'Copied' : 'Selected';
    }
    setTimeout(() => (button.textContent = 'Copy'), 1500);
  });
}
