for (const equation of document.querySelectorAll('x-equation')) {
  const displayMode = equation.getAttribute('type') === 'display';
  katex.render(equation.textContent, equation, {displayMode, throwOnError: false, maxSize: 50});
}
