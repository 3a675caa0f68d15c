// @ts-check
// The script of every page of the site. It runs the countdown clock, keeps the page up to date, and sends
// forms without losing what was typed into them. Templates control it with these attributes:
// - data-live="NAME" marks an element that is replaced when the server says that the page has changed.
// - data-until="TIME" shows a countdown to that time.
// - data-into="ID" on a form puts the response's element with that id into this page.
// - data-largest="BYTES" on a form limits the total size of its files.
// - data-ask="QUESTION" on a button asks for a second press.
(() => {
  const body = document.body;
  // How far the server's clock is ahead of the browser's, in milliseconds.
  let clockOffset = 0;

  /** @param {string} selector @param {ParentNode} top */
  const all = (selector, top = document) => /** @type {HTMLElement[]} */ ([...top.querySelectorAll(selector)]);
  /** @param {Response} response */
  const parseHtml = async (response) => new DOMParser().parseFromString(await response.text(), 'text/html');

  function showClocks() {
    for (const clock of all('[data-until]')) {
      const left = Math.max(0, Math.ceil((Date.parse(clock.dataset.until || '') - Date.now() - clockOffset) / 1000));
      const [days, rest] = [Math.floor(left / 86400), new Date((left % 86400) * 1000).toISOString().slice(11, 19)];
      clock.textContent = `in ${days > 0 ? `${days} d ` : ''}${rest.replace(/^0/, '')}`;
    }
  }

  // Shows beside the link to the clarifications how many of the jury's messages this browser has not
  // displayed yet.
  function showNews() {
    const key = `${body.dataset.user}/news`;
    for (const count of all('[data-news]')) {
      if (body.classList.contains('page-clarifications')) localStorage.setItem(key, count.dataset.news || '');
      const unread = Number(count.dataset.news) - Number(localStorage.getItem(key));
      count.textContent = String(unread);
      count.hidden = unread <= 0;
    }
  }

  // Adds what depends on the browser or the viewer: local times, the current tab, and the viewer's scoreboard
  // row.
  function decorate() {
    showClocks();
    for (const time of all('time'))
      time.textContent = new Date(time.getAttribute('datetime') || '').toLocaleString([], {dateStyle: 'medium', timeStyle: 'medium'});
    for (const tab of all(`.tabs a[href="${CSS.escape(location.pathname)}"]`)) tab.setAttribute('aria-current', 'page');
    document.getElementById(`team-${body.dataset.team}`)?.classList.add('own');
    showNews();
  }

  // The markup of each live element as the server last sent it, so that an unchanged element is left alone.
  const lastMarkup = new Map(all('[data-live]').map((part) => [part.dataset.live, part.innerHTML]));

  // Replaces the contents of a live element with those of `fresh`, and keeps the focus and the scroll position.
  /** @param {HTMLElement} part @param {HTMLElement} fresh */
  function update(part, fresh) {
    if (part.dataset.version !== fresh.dataset.version) part.hidden = false;
    if (lastMarkup.get(part.dataset.live) === fresh.innerHTML || part.querySelector('[aria-busy]')) return;
    lastMarkup.set(part.dataset.live, fresh.innerHTML);
    const focusable = 'a, button, [tabindex]';
    const focused = all(focusable, part).indexOf(/** @type {HTMLElement} */ (document.activeElement));
    const scrolled = all('.sideways', part).map((box) => box.scrollLeft);
    part.replaceChildren(...fresh.childNodes);
    all('.sideways', part).forEach((box, index) => (box.scrollLeft = scrolled[index]));
    // The focus is not restored to a button, because the button in that position may do something else.
    const next = all(focusable, part)[focused];
    if (next && next.tagName !== 'BUTTON') next.focus({preventScroll: true});
  }

  // A stamp identifies a state of the page. The page is out of date when `shown` differs from the server's
  // `latest`.
  const stamps = {shown: body.dataset.stamp, latest: body.dataset.stamp};
  let isRefreshing = false;

  /** @param {string | undefined} stamp */
  async function fetchAgain(stamp) {
    const response = await fetch(location.href, {headers: {'X-Refresh': 'yes'}});
    const page = await parseHtml(response);
    if (response.status >= 500) throw new Error('the server is unavailable');
    for (const part of response.ok ? all('[data-live]') : []) {
      for (const fresh of all(`[data-live="${part.dataset.live}"]`, page)) update(part, fresh);
    }
    stamps.shown = stamp;
    decorate();
  }

  /** @param {boolean} force */
  function refresh(force = false) {
    if (isRefreshing || (stamps.latest === stamps.shown && !force)) return;
    isRefreshing = true;
    const refreshIfStale = () => {
      isRefreshing = false;
      refresh();
    };
    fetchAgain(stamps.latest).then(() => setTimeout(refreshIfStale, 150), () => setTimeout(refreshIfStale, 2000));
  }

  // The stream on which the server announces changes. A hidden tab closes it, because a browser allows only a
  // few connections to each site.
  /** @type {EventSource | undefined} */
  let events;
  function listen() {
    events?.close();
    if (document.hidden || !body.dataset.stamp) return;
    const source = new EventSource(body.classList.contains('page-scoreboard') ? '/live?scoreboard=1' : '/live');
    events = source;
    source.onmessage = (event) => {
      const [stamp, time] = event.data.split(' ');
      clockOffset = Number(time) - Date.now();
      stamps.latest = stamp;
      all('.offline')[0].hidden = true;
      refresh();
    };
    source.onerror = () => {
      all('.offline')[0].hidden = false;
      if (source.readyState === EventSource.CLOSED) setTimeout(listen, 5000);
    };
  }

  /** @param {HTMLFormElement} form @param {string} text */
  function showError(form, text) {
    const notice = Object.assign(document.createElement('p'), {className: 'notice bad', textContent: text});
    notice.setAttribute('role', 'alert');
    form.append(notice);
    notice.scrollIntoView({block: 'nearest'});
  }

  // Returns whether a press of the button should take effect. A button with data-ask first shows its
  // question, and needs a second press.
  /** @param {HTMLElement} button */
  function isConfirmed(button) {
    if (!button.dataset.ask) return true;
    // A double click counts as one press.
    if (button.dataset.asked) return Date.now() - Number(button.dataset.askedAt) > 700;
    button.dataset.askedAt = String(Date.now());
    button.dataset.asked = button.textContent || '';
    button.textContent = `${button.dataset.ask} Press again`;
    setTimeout(() => {
      button.textContent = button.dataset.asked || '';
      delete button.dataset.asked;
    }, 6000);
    return false;
  }

  // Posts a form, and shows the response or the error. Returns true if the browser is navigating to another
  // page.
  /** @param {HTMLFormElement} form @param {HTMLButtonElement | null} button */
  async function send(form, button) {
    const data = new FormData(form);
    if (button?.name) data.append(button.name, button.value);
    const size = [...data.values()].reduce((sum, value) => sum + (value instanceof File ? value.size : 0), 0);
    if (size > Number(form.dataset.largest)) return showError(form, `The upload is larger than ${Math.floor(Number(form.dataset.largest) / 1024)} KiB.`);
    try {
      for (const value of data.values()) if (value instanceof File) await value.arrayBuffer();
    } catch {
      return showError(form, 'The file has changed since you chose it. Choose it again.');
    }
    const response = await fetch(button?.getAttribute('formaction') || form.getAttribute('action') || '', {method: 'POST', body: data, headers: {'X-Form': 'yes'}});
    const next = response.headers.get('X-Next');
    if (next) {
      location.assign(next);
      return true;
    }
    const page = await parseHtml(response);
    const [target, fresh] = [document, page].map((root) => root.getElementById(form.dataset.into || ''));
    if (!response.ok || !target || !fresh) return showError(form, page.getElementById('cause')?.textContent || `The server answered with HTTP status ${response.status}.`);
    target.replaceChildren(...fresh.childNodes);
    target.scrollIntoView({block: target.id === 'main' ? 'start' : 'nearest'});
  }

  /** @param {HTMLElement} form */
  function release(form) {
    form.removeAttribute('aria-busy');
    for (const button of all('button', form)) button.removeAttribute('aria-disabled');
  }

  document.addEventListener('submit', async (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
    if (form.getAttribute('method') !== 'post') return;
    event.preventDefault();
    if (form.hasAttribute('aria-busy') || (button && !isConfirmed(button))) return;
    for (const old of all('[role=alert]', form)) old.remove();
    form.setAttribute('aria-busy', 'true');
    button?.setAttribute('aria-disabled', 'true');
    try {
      if (await send(form, button)) return;
    } catch {
      showError(form, 'The server did not answer. What you typed is still here; check whether it arrived before you send it again.');
    }
    release(form);
  });
  addEventListener('pageshow', (event) => event.persisted && all('form').forEach(release));

  document.addEventListener('click', (event) => {
    if (event.target instanceof HTMLElement && 'prints' in event.target.dataset) print();
  });
  document.addEventListener('visibilitychange', listen);
  // No event announces that a worker has connected or left, so the jury's overview polls.
  if (body.classList.contains('page-jury')) setInterval(() => document.hidden || refresh(true), 3000);
  setInterval(showClocks, 250);
  listen();
  decorate();
})();
