// One press does one thing. This holds for every control, so no screen has to guard its own buttons.
const controls = 'button, a, [role=menuitem], [role=option]';
/** Toggles and steppers, which are meant to be pressed again at once. */
const repeating = '[data-repeats], [aria-pressed], [role=tab], [role=radio], [role=checkbox], [role=switch]';

/** The slowest double click that systems allow, and how far the hand may slip within it. */
const slowestMs = 900;
const slipPixels = 3;

/** The last click on a control, with the labels that the buttons had before it. */
let last: { event: MouseEvent; control: Element; labels?: Map<Element, string> } | undefined;
/** The control whose handlers are running. */
let pressed: Element | null = null;
/** With the label that each had, since React may give the same element to another action. */
const working = new WeakMap<Element, string>();

const controlOf = ({ target }: Event): Element | null =>
  target instanceof Element ? target.closest(controls) : null;

/** Whether the pointer has just clicked a control at this very spot. */
export function followsClick({ timeStamp, clientX, clientY }: MouseEvent): boolean {
  if (!last) return false;
  const { event } = last;
  return (
    timeStamp - event.timeStamp < slowestMs &&
    Math.hypot(clientX - event.clientX, clientY - event.clientY) <= slipPixels
  );
}

/** Until the work ends, the control that started it takes no press. */
export function holdPressed(work: Promise<unknown>): void {
  const control = pressed;
  if (!control || control.matches(repeating)) return;
  working.set(control, control.textContent);
  void work.finally(() => working.delete(control));
}

function isStray(event: MouseEvent, control: Element | null): boolean {
  if (control && working.get(control) === control.textContent) return true;
  if (!last || event.detail === 0) return false;
  if (event.detail > 1) return control !== last.control || !control.matches(repeating);
  if (!last.labels) return false;
  // Too slow for the system to count, but on a button that the first click put there, as Cancel follows Run.
  return (
    control instanceof HTMLButtonElement &&
    !control.matches(repeating) &&
    last.labels.get(control) !== control.textContent &&
    followsClick(event)
  );
}

function onClick(event: MouseEvent): void {
  // A link that saves a file is clicked by a script.
  if (!event.isTrusted) return;
  const control = controlOf(event);
  if (isStray(event, control)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  const labels = new Map(Array.from(document.querySelectorAll('button'), (one) => [one, one.textContent]));
  last = control && event.detail > 0 ? { event, control, labels } : undefined;
  pressed = control;
  setTimeout(() => (pressed = null));
}

export function ignoreStrayClicks(): void {
  addEventListener('click', onClick, { capture: true });
  // The second press must not take the focus from what the first one opened.
  addEventListener('mousedown', (event) => event.detail > 1 && last && event.preventDefault(), {
    capture: true,
  });
  // The buttons that Back or Forward brings are not the last click's doing. A link sends this event too.
  addEventListener('popstate', () => {
    if (last && !(last.control instanceof HTMLAnchorElement)) delete last.labels;
  });
  addEventListener('keydown', (event) => {
    if (event.repeat && event.key === 'Enter' && controlOf(event)?.matches(repeating) === false)
      event.preventDefault();
  });
}
