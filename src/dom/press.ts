/**
 * The events of a real press in their order, each as the function that fires it and says whether the page let
 * it through.
 */
export function pressSteps(element: Element): [hover: () => void, down: () => boolean, up: () => void] {
  const { left, top, width, height } = element.getBoundingClientRect();
  const at = {
    bubbles: true,
    cancelable: true,
    composed: true,
    view: window,
    clientX: left + width / 2,
    clientY: top + height / 2,
  };
  const pointer = { ...at, pointerType: 'mouse', isPrimary: true, pointerId: 1, pressure: 0 };
  const fire = (action: string, init: PointerEventInit = {}): boolean => {
    element.dispatchEvent(new PointerEvent(`pointer${action}`, { ...pointer, ...init }));
    return element.dispatchEvent(new MouseEvent(`mouse${action}`, { ...at, detail: 1, ...init }));
  };
  return [
    () => {
      fire('over');
      fire('enter', { bubbles: false });
      fire('move', { movementX: 1 });
    },
    () => fire('down', { buttons: 1, pressure: 0.5 }),
    () => {
      fire('up');
      // A custom button's own `click` passes the press to the button inside it.
      if (element instanceof HTMLElement && element.localName.includes('-')) element.click();
      else element.dispatchEvent(new PointerEvent('click', { ...pointer, detail: 1 }));
    },
  ];
}

/** The events of a real press. `click` comes last and has its usual effect. */
export function press(element: Element): void {
  const [, down, up] = pressSteps(element);
  down();
  up();
}
