// What is wrong with the page as it is laid out now: overlaps, text that is cut or small, and small targets.
() => {
  const faults = [];
  const root = document.querySelector("dialog[open]") ?? document.body;
  const isSeen = (each) => each.checkVisibility({ opacityProperty: true, visibilityProperty: true }) && each.getBoundingClientRect().width > 1;
  const all = (selector) => [...root.querySelectorAll(selector)].filter(isSeen);
  const name = (each) => `${each.id || each.className || each.tagName} "${each.textContent.slice(0, 24)}"`;

  const parts = all(".plate, .cards .card, .notes > span, .bet > span, #board, #pot > span, #result, .speech, header > *, footer :is(button, input), #message, #advice");
  parts.forEach((one, at) => {
    const a = one.getBoundingClientRect();
    if (a.left < -1 || a.top < -1 || a.right > innerWidth + 1 || a.bottom > innerHeight + 1) faults.push(`off the screen: ${name(one)}`);
    for (const other of parts.slice(at + 1)) {
      const b = other.getBoundingClientRect();
      const isTucked = one.matches(".card") && other.matches(".plate") && one.closest(".seat") === other.closest(".seat");
      const over = Math.min(Math.min(a.right, b.right) - Math.max(a.left, b.left), Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
      if (over > 1 && !isTucked) faults.push(`overlap: ${name(one)} and ${name(other)}`);
    }
  });
  for (const each of all("*")) {
    if (![...each.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim())) continue;
    if (parseFloat(getComputedStyle(each).fontSize) < 12) faults.push(`small text: ${name(each)}`);
    const isCut = each.scrollWidth > each.clientWidth + 1 || (each.matches(".name, button") && each.scrollHeight > each.clientHeight + 3);
    if (each.clientWidth && isCut) faults.push(`cut off: ${name(each)}`);
  }
  for (const each of all("button:enabled, select, a, input")) {
    const { width, height } = (each.closest("label") ?? each).getBoundingClientRect();
    if (Math.min(width, height) < 43.5) faults.push(`small target: ${name(each)}`);
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  return faults;
}
