// Describes elements, and brings the page into line with a description.
// Text goes in as text nodes only, so no name or question can become markup.

const SVG = "http://www.w3.org/2000/svg";

export const byId = (id) => document.getElementById(id);
export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
export const randomName = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** `props` are attributes, but for handlers such as `onclick`, a list for `class`, `vars` for CSS, and `key`. */
export const h = (tag, props, ...children) => ({ tag, props, children: present(children) });
export const box = (classes, ...children) => h("div", { class: classes }, children);

const described = new WeakMap();
const identity = (wish) => (wish.tag ? `${wish.tag} ${wish.props.key ?? ""}` : "text");

/** Keeps each element whose tag and key are unchanged, with its focus, its typing and the tap that is landing on it. */
export function patch(parent, ...children) {
  const wishes = present(children);
  const spare = [...parent.childNodes];
  const nodes = wishes.map((wish) => {
    const found = spare.findIndex((node) => described.get(node)?.identity === identity(wish));
    return update(found < 0 ? create(wish, parent) : spare.splice(found, 1)[0], wish);
  });
  spare.forEach((node) => node.remove());
  nodes.forEach(
    (node, place) => parent.childNodes[place] === node || parent.insertBefore(node, parent.childNodes[place]),
  );
}

function create({ tag }, parent) {
  if (!tag) return document.createTextNode("");
  return tag === "svg" || parent.namespaceURI === SVG
    ? document.createElementNS(SVG, tag)
    : document.createElement(tag);
}

function update(node, wish) {
  const before = described.get(node)?.props ?? {};
  described.set(node, { identity: identity(wish), props: wish.props });
  if (!wish.tag) {
    if (node.data !== String(wish)) node.data = wish;
    return node;
  }
  for (const name of Object.keys({ ...before, ...wish.props })) set(node, name, wish.props[name]);
  patch(node, wish.children);
  return node;
}

function set(node, name, value) {
  if (name === "key") return;
  if (name.startsWith("on")) return void (node[name] = value || null);
  if (name === "vars") return Object.entries(value ?? {}).forEach(([each, it]) => node.style.setProperty(each, it));
  const text = Array.isArray(value) ? present(value).join(" ") : value;
  if (text === false || text === null || text === undefined) node.removeAttribute(name);
  else if (node.getAttribute(name) !== String(text)) node.setAttribute(name, text);
}

/** Pixels. No text is made smaller to fit. */
const SMALLEST = 10;

/** Shrinks the type of each `.fit` under `root` until its words fit, breaking a word only as a last resort.
 * Those that are `.alike` get one size. */
export function fitWords(root) {
  for (const node of root.querySelectorAll(".fit")) {
    const spills = () => node.scrollHeight > node.clientHeight + 1 || node.scrollWidth > node.clientWidth + 1;
    Object.assign(node.style, { fontSize: "", overflowWrap: "normal" });
    for (let size = parseFloat(getComputedStyle(node).fontSize); spills() && size > SMALLEST;) {
      size = Math.max(SMALLEST, size * 0.92);
      node.style.fontSize = `${size}px`;
    }
    node.style.overflowWrap = "";
  }
  const alike = [...root.querySelectorAll(".fit.alike")];
  const least = Math.min(...alike.map((node) => parseFloat(getComputedStyle(node).fontSize)));
  alike.forEach((node) => (node.style.fontSize = `${least}px`));
}
