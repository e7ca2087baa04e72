// Patches server-rendered HTML into the DOM in place, which preserves the focus and a pressed button.

// `html` must come from the server's templates, which escape every value.
export function parseFragment(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  localiseTimes(template.content);
  return template.content;
}

export function localiseTimes(root) {
  const format = { day: "numeric", month: "short", year: "numeric", hour: "2-digit", minute: "2-digit" };
  // A printed report must state its time zone.
  if (document.querySelector(".report")) format.timeZoneName = "short";
  const formatter = new Intl.DateTimeFormat(undefined, format);
  for (const time of root.querySelectorAll("time")) time.textContent = formatter.format(new Date(time.dateTime));
}

// Updates the children of `element` to match those of `source`.
export function updateChildren(element, source) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  const href = focused?.getAttribute("href");
  patchChildren(element, source);
  if (!focused || (focused.isConnected && focused.getAttribute("href") === href)) return;
  // If the focused link moved to another row, refocus it, so that Enter never opens another specimen.
  const movedLink = [...element.querySelectorAll("a")].find((link) => href && link.getAttribute("href") === href);
  element.tabIndex = -1;
  (movedLink ?? element).focus({ preventScroll: true });
}

function patchChildren(element, source) {
  const [oldNodes, newNodes] = [[...element.childNodes], [...source.childNodes]];
  for (const extraNode of oldNodes.splice(newNodes.length)) extraNode.remove();
  newNodes.forEach((node, index) => {
    const oldNode = oldNodes[index];
    if (!oldNode) element.append(node);
    else if (oldNode.isEqualNode(node)) return;
    // Replace an <img>: if patched, it would show the old image until the new one had loaded.
    else if (oldNode.nodeName !== node.nodeName || !(node instanceof Element) || node.nodeName === "IMG") oldNode.replaceWith(node);
    else patchElement(oldNode, node);
  });
}

function patchElement(oldNode, source) {
  for (const name of oldNode.getAttributeNames()) if (!source.hasAttribute(name)) oldNode.removeAttribute(name);
  for (const { name, value } of source.attributes) oldNode.setAttribute(name, value);
  patchChildren(oldNode, source);
}
