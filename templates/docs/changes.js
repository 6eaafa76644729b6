/* global document, MutationObserver */

// Marks what has changed in a kind's field tree. One branch serves many paths while a change belongs to one, so the page
// lists the marks by path, and a field gets its own when it is copied into the tree.
(() => {
  "use strict";

  const list = document.getElementById("page-changes");
  if (!list) return;
  const tree = document.querySelector(".tree");
  const marks = new Map([...list.content.children].map((mark) => [mark.dataset.path, mark]));

  function pathOf(field) {
    const above = field.parentElement.closest(".field");
    return above ? `${pathOf(above)}.${field.dataset.name}` : field.dataset.name;
  }

  function markFieldsIn(holder) {
    for (const field of holder.querySelectorAll(".field")) {
      const mark = marks.get(pathOf(field));
      if (!mark || field.querySelector(":scope > summary > .marks")) continue;
      const [badges, ...notes] = mark.cloneNode(true).children;
      field.querySelector(":scope > summary > .summary").before(badges);
      field.querySelector(":scope > .about").append(...notes);
    }
  }

  new MutationObserver((records) => {
    for (const node of records.flatMap((record) => [...record.addedNodes])) {
      if (node.matches?.(".branch")) markFieldsIn(node);
    }
  }).observe(tree, { childList: true, subtree: true });
  markFieldsIn(tree);
})();
