// @ts-check
// What every page does: the clock, keeping itself up to date, and sending forms without losing what is in them.
(() => {
  const body = document.body;
  let ahead = 0;  // how far the server's clock is ahead of this one

  /** @param {string} selector @param {ParentNode} top */
  const all = (selector, top = document) => /** @type {HTMLElement[]} */ ([...top.querySelectorAll(selector)]);
  /** @param {Response} response */
  const parsed = async (response) => new DOMParser().parseFromString(await response.text(), 'text/html');

  function showClocks() {
    for (const clock of all('[data-until]')) {
      const left = Math.max(0, Math.ceil((Date.parse(clock.dataset.until || '') - Date.now() - ahead) / 1000));
      const [days, rest] = [Math.floor(left / 86400), new Date((left % 86400) * 1000).toISOString().slice(11, 19)];
      clock.textContent = `in ${days > 0 ? `${days} d ` : ''}${rest.replace(/^0/, '')}`;
    }
  }

  // The count is of the jury's messages that this browser has not shown yet.
  function showNews() {
    const key = `${body.dataset.user}/news`;
    for (const count of all('[data-news]')) {
      if (body.classList.contains('page-clarifications')) localStorage.setItem(key, count.dataset.news || '');
      const unread = Number(count.dataset.news) - Number(localStorage.getItem(key));
      count.textContent = String(unread);
      count.hidden = unread <= 0;
    }
  }

  function decorate() {
    showClocks();
    for (const time of all('time'))
      time.textContent = new Date(time.getAttribute('datetime') || '').toLocaleString([], {dateStyle: 'medium', timeStyle: 'medium'});
    for (const tab of all(`.tabs a[href="${CSS.escape(location.pathname)}"]`)) tab.setAttribute('aria-current', 'page');
    document.getElementById(`team-${body.dataset.team}`)?.classList.add('own');
    showNews();
  }

  // Each live part as the server last sent it. One that is the same is left alone.
  const sent = new Map(all('[data-live]').map((part) => [part.dataset.live, part.innerHTML]));

  /** @param {HTMLElement} part @param {HTMLElement} fresh */
  function update(part, fresh) {
    if (part.dataset.version !== fresh.dataset.version) part.hidden = false;
    if (sent.get(part.dataset.live) === fresh.innerHTML || part.querySelector('[aria-busy]')) return;
    sent.set(part.dataset.live, fresh.innerHTML);
    const focusable = 'a, button, [tabindex]';
    const focused = all(focusable, part).indexOf(/** @type {HTMLElement} */ (document.activeElement));
    const scrolled = all('.sideways', part).map((each) => each.scrollLeft);
    part.replaceChildren(...fresh.childNodes);
    all('.sideways', part).forEach((each, index) => (each.scrollLeft = scrolled[index]));
    // A button may now do something else.
    const next = all(focusable, part)[focused];
    if (next && next.tagName !== 'BUTTON') next.focus({preventScroll: true});
  }

  const stamps = {shown: body.dataset.stamp, latest: body.dataset.stamp};
  let isRefreshing = false;

  /** @param {string | undefined} stamp */
  async function fetchAgain(stamp) {
    const response = await fetch(location.href, {headers: {'X-Refresh': 'yes'}});
    const page = await parsed(response);
    if (response.status >= 500) throw new Error('the server is away');
    for (const part of response.ok ? all('[data-live]') : []) {
      for (const fresh of all(`[data-live="${part.dataset.live}"]`, page)) update(part, fresh);
    }
    stamps.shown = stamp;
    decorate();
  }

  /** @param {boolean} anyway */
  function refresh(anyway = false) {
    if (isRefreshing || (stamps.latest === stamps.shown && !anyway)) return;
    isRefreshing = true;
    const lookAgain = () => {
      isRefreshing = false;
      refresh();
    };
    fetchAgain(stamps.latest).then(() => setTimeout(lookAgain, 150), () => setTimeout(lookAgain, 2000));
  }

  // A browser has few connections to a site, so a hidden tab gives its own up.
  /** @type {EventSource | undefined} */
  let events;
  function listen() {
    events?.close();
    if (document.hidden || !body.dataset.stamp) return;
    const source = (events = new EventSource(body.classList.contains('page-scoreboard') ? '/live?scoreboard=1' : '/live'));
    source.onmessage = (event) => {
      const [stamp, time] = event.data.split(' ');
      ahead = Number(time) - Date.now();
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
  function complain(form, text) {
    const notice = Object.assign(document.createElement('p'), {className: 'notice bad', textContent: text});
    notice.setAttribute('role', 'alert');
    form.append(notice);
    notice.scrollIntoView({block: 'nearest'});
  }

  // A step that cannot be undone takes a second press.
  /** @param {HTMLElement} button */
  function isConfirmed(button) {
    if (!button.dataset.ask) return true;
    // A double click is one.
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

  // Returns true if it leaves the page.
  /** @param {HTMLFormElement} form @param {HTMLButtonElement | null} button */
  async function send(form, button) {
    const data = new FormData(form);
    if (button?.name) data.append(button.name, button.value);
    const size = [...data.values()].reduce((sum, value) => sum + (value instanceof File ? value.size : 0), 0);
    if (size > Number(form.dataset.largest)) return complain(form, `That is larger than ${Math.floor(Number(form.dataset.largest) / 1024)} KiB.`);
    try {
      for (const value of data.values()) if (value instanceof File) await value.arrayBuffer();
    } catch {
      return complain(form, 'The file has changed since you chose it. Choose it again.');
    }
    const response = await fetch(button?.getAttribute('formaction') || form.getAttribute('action') || '', {method: 'POST', body: data, headers: {'X-Form': 'yes'}});
    const next = response.headers.get('X-Next');
    if (next) {
      location.assign(next);
      return true;
    }
    const page = await parsed(response);
    const [target, fresh] = [document, page].map((each) => each.getElementById(form.dataset.into || ''));
    if (!response.ok || !target || !fresh) return complain(form, page.getElementById('cause')?.textContent || `The server answered ${response.status}.`);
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
      complain(form, 'The server did not answer. What you typed is still here; check whether it arrived before you send it again.');
    }
    release(form);
  });
  addEventListener('pageshow', (event) => event.persisted && all('form').forEach(release));

  document.addEventListener('click', (event) => {
    if (event.target instanceof HTMLElement && 'prints' in event.target.dataset) print();
  });
  document.addEventListener('visibilitychange', listen);
  // Workers come and go without a word.
  if (body.classList.contains('page-jury')) setInterval(() => document.hidden || refresh(true), 3000);
  setInterval(showClocks, 250);
  listen();
  decorate();
})();
