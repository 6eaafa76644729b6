/* global document, window, location, history */

// The field tree of a kind. The page holds each type's fields once, in a <template>, and a field gets its copy when it
// is first unfolded. The address #spec.rules.matches leads to that field.
(() => {
  "use strict";

  const tree = document.querySelector(".tree");
  // One click on "Unfold all" adds at most this many rows, since a recursive type has no end.
  const mostRows = 3000;

  const fieldsIn = (holder) => [...holder.querySelectorAll(":scope > .branch > .field")];
  const parentOf = (field) => field.parentElement.closest(".field");

  function label(holder) {
    for (const field of fieldsIn(holder)) {
      const path = holder === tree ? field.dataset.name : `${holder.dataset.path}.${field.dataset.name}`;
      field.dataset.path = path;
      const link = document.createElement("a");
      link.className = "permalink";
      link.href = `#${encodeURIComponent(path)}`;
      link.textContent = path;
      link.title = "Link to this field";
      field.querySelector(".about").prepend(link);
    }
  }

  function unfold(field) {
    if (field.dataset.branches && !field.querySelector(".branch")) {
      for (const id of field.dataset.branches.split(" ")) {
        field.append(document.getElementById(`branch-${id}`).content.cloneNode(true));
      }
      label(field);
    }
    field.open = true;
  }

  // A name may hold dots itself, so the longest name that the path starts with wins.
  function reveal(path) {
    let found = null;
    while (found?.dataset.path !== path) {
      const next = fieldsIn(found ?? tree)
        .filter((field) => `${path}.`.startsWith(`${field.dataset.path}.`))
        .sort((a, b) => b.dataset.path.length - a.dataset.path.length)[0];
      if (!next) break;
      unfold((found = next));
    }
    return found;
  }

  function followAddress() {
    tree.querySelector(".target")?.classList.remove("target");
    let path;
    try {
      path = decodeURIComponent(location.hash.slice(1));
    } catch {
      return;
    }
    const field = path && reveal(path);
    if (field) {
      field.classList.add("target");
      field.firstElementChild.focus({ preventScroll: true });
      field.scrollIntoView();
    }
  }

  function repeatsAncestor(field) {
    for (let above = parentOf(field); above; above = parentOf(above)) {
      if (above.dataset.branches === field.dataset.branches) return true;
    }
    return false;
  }

  function unfoldAll() {
    const queue = fieldsIn(tree);
    for (let added = 0, i = 0; i < queue.length && added < mostRows; i++) {
      const field = queue[i];
      if (!field.dataset.branches || repeatsAncestor(field)) continue;
      const wasOpen = field.open;
      unfold(field);
      for (const inner of fieldsIn(field)) {
        queue.push(inner);
        if (!wasOpen) added++;
      }
    }
  }

  function foldAll() {
    for (const field of tree.querySelectorAll(".field[open]")) field.open = false;
    history.replaceState(null, "", location.pathname + location.search);
    followAddress();
  }

  // The arrow keys move as in a file browser.
  function move(field, key) {
    const shown = () => [...tree.querySelectorAll(".field")].filter((each) => !each.parentElement.closest(".field:not([open])"));
    const neighbour = (step) => {
      const all = shown();
      return all[all.indexOf(field) + step];
    };
    switch (key) {
      case "ArrowDown":
        return neighbour(1);
      case "ArrowUp":
        return neighbour(-1);
      case "ArrowRight":
        if (field.open) return fieldsIn(field)[0];
        unfold(field);
        return field;
      case "ArrowLeft":
        if (!field.open) return parentOf(field);
        field.open = false;
        return field;
    }
  }

  tree.addEventListener("keydown", (event) => {
    if (!event.target.matches(".field > summary") || event.altKey || event.ctrlKey || event.metaKey) return;
    const next = move(event.target.parentElement, event.key);
    if (next) {
      event.preventDefault();
      next.firstElementChild.focus();
    }
  });
  tree.addEventListener("toggle", ({ target }) => target.open && target.matches(".field") && unfold(target), true);
  document.querySelector(".unfold").addEventListener("click", unfoldAll);
  document.querySelector(".fold").addEventListener("click", foldAll);
  window.addEventListener("hashchange", followAddress);

  label(tree);
  if (tree.querySelector('[data-name="spec"]')) reveal("spec");
  followAddress();
})();
