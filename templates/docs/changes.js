/* global document */

// Marks what has changed in a kind's field tree. One branch serves many paths while a change belongs to one, so the page
// lists the marks by path, and a field gets its own when tree.js, which loads after this, gives it its path.
(() => {
  "use strict";

  const list = document.getElementById("page-changes");
  if (!list) return;
  const marks = new Map([...list.content.children].map((mark) => [mark.dataset.path, mark]));

  const parentOf = (field) => field.parentElement.closest(".field");

  // A change in a recursive type is listed only where the type first appears, and holds at every depth.
  function listedPath(field) {
    let holder = parentOf(field);
    for (let above = holder; above; above = parentOf(above)) {
      if (above.dataset.branches === holder.dataset.branches) holder = above;
    }
    return holder ? `${listedPath(holder)}.${field.dataset.name}` : field.dataset.name;
  }

  document.addEventListener("crd2x-field", ({ target: field }) => {
    const mark = marks.get(field.dataset.path) ?? marks.get(listedPath(field));
    if (!mark) return;
    const [badges, ...notes] = mark.cloneNode(true).children;
    field.querySelector(".summary").before(badges);
    field.querySelector(".about").append(...notes);
  });
})();
