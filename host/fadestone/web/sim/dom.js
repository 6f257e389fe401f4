export const byId = (id) => document.getElementById(id);

/** Build an element. Strings among the children become text, never markup. */
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}
