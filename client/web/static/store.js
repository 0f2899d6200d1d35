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

/** The host sets a cookie to `body`, or with none says what it holds. @param {string} [body] */
const cookie = (body) => fetch("/keep", { method: "POST", headers: { "x-link": "keep" }, body });

/** Safari purges what a script has stored after a week away, but not a cookie that the host set. @param {string} name */
export function keepName(name) {
  localStorage.setItem("name", (tab.name = name));
  cookie(JSON.stringify({ secret: secret(), name })).catch(() => {});
}

/** Must come before the first greeting. A link from another device ends in the name to take. */
export async function restoreName() {
  if (!localStorage.getItem("secret")) {
    const kept = await cookie().then((answer) => answer.json()).catch(() => ({}));
    if (kept.secret) localStorage.setItem("secret", kept.secret);
    tab.name ||= kept.name ?? "";
  }
  const moved = location.pathname.startsWith("/me/") && new URLSearchParams(`name=${location.hash.slice(1)}`).get("name");
  if (moved) Object.assign(tab, { terminal: null, unacknowledged: [] });
  if (moved || tab.name) keepName(moved || tab.name);
}

/** The host cannot read half of a surrogate pair. @param {string} text */
export const wellFormed = (text) => text.replace(/\p{Surrogate}/gu, "\ufffd");

/** What was typed in a box outlasts the box, and a reload. @param {HTMLElement} form */
export function showDraft(form) {
  for (const input of form.querySelectorAll("input")) input.value = tab.drafts[form.dataset.do ?? ""] ?? "";
}
