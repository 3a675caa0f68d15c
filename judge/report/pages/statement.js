for (const equation of document.querySelectorAll('x-equation')) {
  const displayMode = equation.getAttribute('type') === 'display';
  katex.render(equation.textContent, equation, {displayMode, throwOnError: false, maxSize: 50});
}

for (const sample of document.querySelectorAll('.sample')) {
  const button = sample.querySelector('button');
  const text = sample.querySelector('pre');
  button.addEventListener('click', async () => {
    try {
      await navigator.clipboard.writeText(text.textContent);
      button.textContent = 'Copied';
    } catch {
      // A page that is not served securely has no clipboard.
      getSelection().selectAllChildren(text);
      button.textContent = document.execCommand('copy') ? 'Copied' : 'Selected';
    }
    setTimeout(() => (button.textContent = 'Copy'), 1500);
  });
}
