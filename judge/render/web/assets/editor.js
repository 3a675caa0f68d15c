// @ts-check
// The editor on a problem's page, and its drafts.
(() => {
  /**
   * @typedef {{getValue(): string, setValue(text: string): void, save(): void, setOption(name: string, value: unknown): void,
   *   on(event: string, handler: () => void): void, execCommand(name: string): void, somethingSelected(): boolean}} Editor
   * @type {{fromTextArea(area: HTMLTextAreaElement, options: object): Editor}}
   */
  const codeMirror = Reflect.get(window, 'CodeMirror');
  const form = /** @type {HTMLFormElement} */ (document.getElementById('solution'));
  const [source, input] = ['source', 'input'].map((name) => /** @type {HTMLTextAreaElement} */ (form.elements.namedItem(name)));
  const language = /** @type {HTMLSelectElement} */ (form.elements.namedItem('language'));
  const files = /** @type {HTMLInputElement} */ (form.elements.namedItem('files'));
  const status = /** @type {HTMLElement} */ (document.getElementById('draft'));
  const firstButton = /** @type {HTMLButtonElement} */ (form.querySelector('.actions button'));
  /** @type {Record<string, string>} */
  const modes = {cpp: 'text/x-c++src', c: 'text/x-csrc', java: 'text/x-java', kotlin: 'text/x-kotlin', csharp: 'text/x-csharp', pypy: 'python'};

  const draftKey = `${document.body.dataset.user}/draft${location.pathname}`;
  const languageKey = `${document.body.dataset.user}/language`;
  const draft = JSON.parse(localStorage.getItem(draftKey) || '{}');
  source.value = draft.source ?? source.value;
  input.value = draft.input ?? '';
  const options = [...language.options];
  const usual = options.find((option) => option.value === (draft.language ?? localStorage.getItem(languageKey)));
  if (usual) usual.selected = true;

  const editor = codeMirror.fromTextArea(source, {
    lineNumbers: true,
    indentUnit: 4,
    matchBrackets: true,
    screenReaderLabel: 'Source code',
    extraKeys: {
      'Tab': () => editor.execCommand(editor.somethingSelected() ? 'indentMore' : 'insertSoftTab'),
      'Shift-Tab': 'indentLess',
      'Esc': () => firstButton.focus(),
      'Ctrl-Enter': () => (document.getElementById('examples') || document.getElementById('own'))?.click(),
    },
  });
  const setMode = () => editor.setOption('mode', modes[language.value] || language.value);

  let isFollowing = false;
  function keepDraft() {
    editor.save();
    if (isFollowing) return;
    try {
      localStorage.setItem(draftKey, JSON.stringify({source: source.value, input: input.value, language: language.value}));
      localStorage.setItem(languageKey, language.value);
      status.textContent = files.value ? 'The chosen files are sent, until you type here again.' : 'The draft is saved in this browser.';
    } catch {
      status.textContent = 'This browser has no room for the draft.';
    }
  }

  editor.on('change', () => {
    files.value = '';
    keepDraft();
  });
  // Another tab has the same draft, and this one must not write an older one over it.
  addEventListener('storage', (event) => {
    if (event.key !== draftKey || !event.newValue) return;
    const newer = JSON.parse(event.newValue);
    input.value = newer.input;
    language.value = newer.language;
    setMode();
    isFollowing = true;
    if (newer.source !== editor.getValue()) editor.setValue(newer.source);
    isFollowing = false;
  });
  input.addEventListener('input', keepDraft);
  language.addEventListener('change', () => {
    setMode();
    keepDraft();
  });
  // Or choosing the same file again would not read it again.
  files.addEventListener('click', () => (files.value = ''));
  files.addEventListener('change', () => {
    const endings = [...(files.files || [])].map((file) => file.name.slice(file.name.lastIndexOf('.')));
    /** @param {HTMLOptionElement} option */
    const fits = (option) => (option.dataset.endings || '').split(' ').some((ending) => endings.includes(ending));
    const fitting = [...language.selectedOptions, ...options].find(fits);
    if (fitting) fitting.selected = true;
    setMode();
    keepDraft();
  });
  setMode();
})();
