import { elementsOf } from '../../dom/controls.js';

/**
 * A page often disables its buttons on submit and relabels them, counting on the navigation to bring new
 * ones. Returns the function that puts them back as they are now, for when the tab stays.
 */
export function rememberButtons(form: HTMLElement): () => void {
  const controls = elementsOf(form);
  const enabled = controls.filter((control) => !control.disabled);
  const buttons = enabled
    .filter(({ type }) => type === 'submit')
    .map((button) => ({
      button,
      value: button.value,
      text: button.textContent,
      nodes: [...button.childNodes],
    }));
  return () => {
    for (const { button, value, text, nodes } of buttons) {
      if (button.value !== value) button.value = value;
      if (button.textContent !== text) button.replaceChildren(...nodes);
    }
    for (const control of enabled) if (control.disabled) control.disabled = false;
  };
}
