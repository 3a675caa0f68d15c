// @ts-check
// Sets up the code editor on a problem's page, and saves its contents as a draft in the browser's
// localStorage.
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
  const lastUsed = options.find((option) => option.value === (draft.language ?? localStorage.getItem(languageKey)));
  if (lastUsed) lastUsed.selected = true;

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

  let isCopyingOtherTab = false;
  function saveDraft() {
    editor.save();
    if (isCopyingOtherTab) return;
    try {
      localStorage.setItem(draftKey, JSON.stringify({source: source.value, input: input.value, language: language.value}));
      localStorage.setItem(languageKey, language.value);
      status.textContent = files.value ? 'The chosen files will be sent, not the text in the editor. Typing here deselects them.' : 'The draft is saved in this browser.';
    } catch {
      status.textContent = 'The draft could not be saved, because the storage of this browser is full.';
    }
  }

  editor.on('change', () => {
    files.value = '';
    saveDraft();
  });
  // When another tab edits the same draft, this tab copies the edit, so that it never saves an older draft
  // over it.
  addEventListener('storage', (event) => {
    if (event.key !== draftKey || !event.newValue) return;
    const newer = JSON.parse(event.newValue);
    input.value = newer.input;
    language.value = newer.language;
    setMode();
    isCopyingOtherTab = true;
    if (newer.source !== editor.getValue()) editor.setValue(newer.source);
    isCopyingOtherTab = false;
  });
  input.addEventListener('input', saveDraft);
  language.addEventListener('change', () => {
    setMode();
    saveDraft();
  });
  // The selection is cleared first, because choosing the same file again would otherwise not read it again.
  files.addEventListener('click', () => (files.value = ''));
  // Choosing files selects a language that fits their extensions, and prefers the current language.
  files.addEventListener('change', () => {
    const endings = [...(files.files || [])].map((file) => file.name.slice(file.name.lastIndexOf('.')));
    /** @param {HTMLOptionElement} option */
    const fits = (option) => (option.dataset.endings || '').split(' ').some((ending) => endings.includes(ending));
    const fitting = [...language.selectedOptions, ...options].find(fits);
    if (fitting) fitting.selected = true;
    setMode();
    saveDraft();
  });
  setMode();
})();
