const controls = 'button, a, [role=menuitem], [role=option]';

/**
 * The first click of a double click often puts another control under the pointer, as when Cancel takes the place of
 * Run. The second click was not meant for that one.
 */
export function ignoreStrayClicks(): void {
  let pressed: Element | null = null;
  function onClick(event: MouseEvent): void {
    const control = event.target instanceof Element ? event.target.closest(controls) : null;
    if (event.detail <= 1) pressed = control;
    if (!pressed || control === pressed) return;
    event.preventDefault();
    event.stopPropagation();
  }
  addEventListener('click', onClick, { capture: true });
}
