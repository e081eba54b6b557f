// Uses the report in this page's frame, and replaces the page by what it saw, as JSON.
"use strict";

window.addEventListener("load", () => {
  const frame = document.querySelector("iframe").contentWindow;
  const page = frame.document;
  const all = (selector) => [...page.querySelectorAll(selector)];
  const shown = () =>
    ["#summary tbody tr", "article"].map((s) => all(s).filter((e) => e.checkVisibility()).length);
  const isClipped = (text) => {
    const [own, view] = [text.getBBox(), text.ownerSVGElement.viewBox.baseVal];
    return own.x < -1 || own.x + own.width > view.width + 1 || own.y + own.height > view.height + 1;
  };
  const seen = {
    title: page.title,
    active: all("script, img, b, iframe, link").length,
    loaded: frame.performance.getEntriesByType("resource").length,
    scrolls: page.documentElement.scrollWidth > page.documentElement.clientWidth,
    clipped: all("figure text").filter(isClipped).length,
    all: shown(),
  };
  const search = page.querySelector("[type=search]");
  search.value = "INLINE improvement";
  search.dispatchEvent(new frame.Event("input", { bubbles: true }));
  seen.searched = shown();
  page.querySelector("[value=proved]").click();
  seen.unproved = shown();
  document.body.textContent = JSON.stringify(seen);
});
