// The site's own script: a combobox, an editor and menus. It knows nothing of agents.

function setUpCombobox(root) {
  const [input, chosen, list] = ['[role=combobox]', '[type=hidden]', '[role=listbox]'].map((part) =>
    root.querySelector(part),
  );
  const options = [...list.children];
  let active;

  function highlight(option) {
    active = option;
    for (const each of options) each.ariaSelected = String(each === option);
    if (option) input.setAttribute('aria-activedescendant', option.id);
    else input.removeAttribute('aria-activedescendant');
  }
  function show(isOpen, filter = '') {
    for (const option of options) {
      option.hidden = !option.textContent.toLowerCase().includes(filter.toLowerCase());
    }
    list.hidden = !isOpen;
    input.ariaExpanded = String(isOpen);
    highlight();
  }
  function choose(option) {
    input.value = option.textContent;
    chosen.value = option.dataset.value;
    show(false);
  }

  input.addEventListener('click', () => show(true));
  input.addEventListener('blur', () => show(false));
  input.addEventListener('input', () => {
    chosen.value = '';
    show(true, input.value);
  });
  input.addEventListener('keydown', (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      if (list.hidden) show(true);
      const shown = options.filter(({ hidden }) => !hidden);
      highlight(shown.at((shown.indexOf(active) + step) % shown.length));
    } else if (event.key === 'Enter' && active) choose(active);
    else if (event.key === 'Escape') show(false);
    else return;
    event.preventDefault();
  });
  // The input keeps the focus, or the list would close before the click arrives.
  list.addEventListener('mousedown', (event) => event.preventDefault());
  for (const option of options) option.addEventListener('click', () => choose(option));
}

function setUpEditor(root) {
  const editor = root.querySelector('[contenteditable]');
  editor.addEventListener('input', () => (root.querySelector('textarea').value = editor.innerText.trim()));
}

function setUpMenu(root) {
  const [button, menu] = root.children;
  function show(isOpen) {
    menu.hidden = !isOpen;
    button.ariaExpanded = String(isOpen);
  }
  button.addEventListener('click', () => show(menu.hidden));
  document.addEventListener('click', ({ target }) => root.contains(target) || show(false));
  root.addEventListener('keydown', ({ key }) => key === 'Escape' && show(false));
}

function setUpDelete(button) {
  button.addEventListener('click', async () => {
    const entry = button.closest('li');
    const { ok } = await fetch(button.dataset.delete, { method: 'DELETE' });
    const status = document.querySelector('#diary-status');
    status.className = ok ? 'notice success' : 'error';
    status.textContent = `“${entry.querySelector('h2').textContent}” ${ok ? 'was deleted' : 'could not be deleted'}.`;
    if (ok) entry.remove();
  });
}

document.querySelectorAll('.combobox').forEach(setUpCombobox);
document.querySelectorAll('.editor').forEach(setUpEditor);
document.querySelectorAll('.menu').forEach(setUpMenu);
document.querySelectorAll('[data-delete]').forEach(setUpDelete);
