/** The events of a real press. `click` comes last and has its usual effect. */
export function press(element: Element): void {
  const { left, top, width, height } = element.getBoundingClientRect();
  const at = {
    bubbles: true,
    cancelable: true,
    composed: true,
    view: window,
    clientX: left + width / 2,
    clientY: top + height / 2,
  };
  const pointer = { ...at, pointerType: 'mouse', isPrimary: true, pointerId: 1 };
  element.dispatchEvent(new PointerEvent('pointerdown', { ...pointer, buttons: 1 }));
  element.dispatchEvent(new MouseEvent('mousedown', { ...at, buttons: 1, detail: 1 }));
  element.dispatchEvent(new PointerEvent('pointerup', pointer));
  element.dispatchEvent(new MouseEvent('mouseup', { ...at, detail: 1 }));
  // A custom button's own `click` passes the press to the button inside it.
  if (element instanceof HTMLElement && element.localName.includes('-')) element.click();
  else element.dispatchEvent(new PointerEvent('click', { ...pointer, detail: 1 }));
}
