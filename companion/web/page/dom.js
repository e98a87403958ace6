// Builds elements. Text goes in as text nodes only, so no name or question can become markup.

export const byId = (id) => document.getElementById(id);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...present(children));
  return node;
}

export const box = (className, ...children) => element("div", { className }, ...children);
export const text = (words, className = "") => element("p", { className }, words);
export const button = (label, onclick, className = "") =>
  element("button", { type: "button", className, onclick }, label);
export const chip = (colour) => element("span", { className: `chip ${colour}` });
export const fill = (node, ...children) => node.replaceChildren(...present(children));

export function toggle(label, pressed, onclick, className = "") {
  const node = button(label, onclick, className);
  node.setAttribute("aria-pressed", pressed);
  return node;
}

const drawnFrom = new WeakMap();

/** Refills a node only if its data changed, since a rebuilt button loses the tap that is landing on it. */
export function refill(node, data, build) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(node) === key) return;
  drawnFrom.set(node, key);
  fill(node, build());
}

const hiding = new WeakMap();

/** Shows words for a moment. */
export function flash(node, words, milliseconds) {
  node.textContent = words;
  node.hidden = false;
  clearTimeout(hiding.get(node));
  hiding.set(
    node,
    setTimeout(() => (node.hidden = true), milliseconds),
  );
}
