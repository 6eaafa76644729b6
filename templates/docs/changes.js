/* global document */

// Marks what has changed in a kind's field tree. One branch serves many paths while a change belongs to one, so the page
// lists the marks by path, and a field gets its own when tree.js, which loads after this, gives it its path.
(() => {
  "use strict";

  const list = document.getElementById("page-changes");
  if (!list) return;
  const marks = new Map([...list.content.children].map((mark) => [mark.dataset.path, mark]));

  document.addEventListener("crd2x-field", ({ target: field }) => {
    const mark = marks.get(field.dataset.path);
    if (!mark) return;
    const [badges, ...notes] = mark.cloneNode(true).children;
    field.querySelector(".summary").before(badges);
    field.querySelector(".about").append(...notes);
  });
})();
