// Finding elements.

/** @param {EventTarget | null} from @param {string} selector */
export const closest = (from, selector) =>
  /** @type {HTMLElement | null} */ (from instanceof Element ? from.closest(selector) : null);
/** @param {string} selector @param {ParentNode} root */
export const all = (selector, root = document) =>
  /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
