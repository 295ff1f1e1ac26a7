// Pointing at the field that is wrong, and what Enter does.

const CONTROLS = ":is(input, select, textarea)";

/** Points out the first field that is not. @param {HTMLElement} fields */
export function allValid(fields) {
  const invalid = fields.querySelector(`${CONTROLS}:invalid`);
  if (!invalid) return true;
  unfoldTo(invalid);
  return /** @type {HTMLInputElement} */ (invalid).reportValidity();
}

/** Says which part of a request's body an element holds. @param {HTMLElement} element @param {string} path */
export function holding(element, path) {
  element.dataset.field = path;
  return element;
}

/** Marks the field that a refusal points at, until it is changed. @param {HTMLElement} fields @param {string | null} pointer */
export function markRefused(fields, pointer) {
  // A form may hold only part of the body, and one field may hold a whole list.
  const within = [...fields.querySelectorAll("[data-field]")].filter((each) =>
    `${pointer}/`.includes(`${pathOf(each)}/`),
  );
  const [closest] = within.sort((one, other) => pathOf(other).length - pathOf(one).length);
  const control = closest?.querySelector(CONTROLS);
  if (!(control instanceof HTMLElement)) return;
  unfoldTo(control);
  control.ariaInvalid = "true";
  control.addEventListener("input", () => (control.ariaInvalid = null), { once: true });
  control.focus();
}

/** @param {Element | null} element @returns {string} */
function pathOf(element) {
  if (!element?.parentElement) return "";
  const index = element.matches(".items > li") ? [...element.parentElement.children].indexOf(element) : null;
  const step = element.getAttribute("data-field") ?? index;
  return pathOf(element.parentElement) + (step === null ? "" : `/${step}`);
}

/** @param {Element} element */
function unfoldTo(element) {
  for (let fold = element.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) {
    fold.open = true;
  }
}

/** Only where there is nothing else to fill in. @param {HTMLElement} fields @param {HTMLElement} button */
export function sendsOnEnter(fields, button) {
  fields.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || event.repeat) return;
    const [only, another] = [...fields.querySelectorAll(CONTROLS)].filter((each) => each.checkVisibility());
    if (another || only !== event.target || !only.matches("input:not([type=file])")) return;
    event.preventDefault();
    button.click();
  });
}
