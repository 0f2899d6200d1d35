// What the browser keeps: the secret that owns its name, and what a reload must not lose.

export const tab = {
  name: localStorage.getItem("name") ?? "",
  password: "",
  terminal: /** @type {number | null} */ (null),
  number: 0,
  memo: /** @type {unknown} */ (null),
  drafts: /** @type {Record<string, string>} What is in each box, by its action. */ ({}),
  unacknowledged: /** @type {Input[]} */ ([]),
};
Object.assign(tab, JSON.parse(sessionStorage.getItem("tab") ?? "{}"));
export const save = () => sessionStorage.setItem("tab", JSON.stringify(tab));

export function secret() {
  const made = crypto.getRandomValues(new Uint32Array(8)).join("-");
  localStorage.setItem("secret", localStorage.getItem("secret") ?? made);
  return localStorage.getItem("secret");
}

/** The host cannot read half of a surrogate pair. @param {string} text */
export const wellFormed = (text) => text.replace(/\p{Surrogate}/gu, "\ufffd");

/** What was typed in a box outlasts the box, and a reload. @param {HTMLElement} form */
export function showDraft(form) {
  for (const input of form.querySelectorAll("input")) input.value = tab.drafts[form.dataset.do ?? ""] ?? "";
}
