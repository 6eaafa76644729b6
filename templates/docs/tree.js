/* global document, window, location, history, CustomEvent */

// The field tree of a kind. The page holds each type's fields once, in a <template>, and a field gets its copy when it
// is first unfolded. The address #spec.rules.matches leads to that field, and follows the field that the reader opens.
(() => {
  "use strict";

  const tree = document.querySelector(".tree");
  const kind = document.querySelector("h1").firstChild.textContent.trim();
  // One click on "Unfold all" adds about this many rows, since a tree can have millions.
  const mostRows = 3000;

  const fieldsIn = (holder) => [...holder.querySelectorAll(":scope > .branch > .field")];
  const parentOf = (field) => field.parentElement.closest(".field");
  const isShown = (field) => !field.parentElement.closest(".field:not([open])");
  const hashOf = (field) => (field ? `#${encodeURIComponent(field.dataset.path)}` : "");
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

  // One note says that the address names no field, and the other what "Unfold all" has left folded.
  const missing = element("p", { className: "warning missing", role: "alert" });
  const progress = element("p", { className: "note progress", role: "status", hidden: true });

  // Other scripts can listen for crd2x-field, to add to a row once it has its data-path.
  function label(holder) {
    for (const field of fieldsIn(holder)) {
      const path = holder === tree ? field.dataset.name : `${holder.dataset.path}.${field.dataset.name}`;
      field.dataset.path = path;
      field.querySelector(".about").prepend(element("a", { className: "permalink", href: hashOf(field), textContent: path, title: "Link to this field" }));
      field.dispatchEvent(new CustomEvent("crd2x-field", { bubbles: true }));
    }
  }

  // fill returns the fields in a field, and copies them in the first time.
  function fill(field) {
    if (field.dataset.branches && !field.querySelector(".branch")) {
      for (const id of field.dataset.branches.split(" ")) {
        field.append(document.getElementById(`branch-${id}`).content.cloneNode(true));
      }
      label(field);
    }
    return fieldsIn(field);
  }

  function unfold(field) {
    fill(field);
    field.open = true;
  }

  // From a path to a field

  const depth = ({ field }) => field.dataset.path?.length ?? 0;
  const exactSteps = (path) => path.split(".");

  // Paths are pasted from error messages, JSONPath and JSON patches: .spec.rules[0].name, {.spec.rules[*]['name']}, /spec/rules/0/name.
  const looseSteps = (path) =>
    path
      .toLowerCase()
      .replace(/\[(["'])(.*?)\1\]/g, ".$2")
      .replace(/\[.*?\]/g, "")
      .split(/[./{}$:`\s]/)
      .filter((step) => !/^(\d*|\*|-)$/.test(step));

  // search returns the field that takes the most steps, and how many are left. It tries every field that fits, since a
  // name may hold dots, and the variants of a union may share a name.
  function search(holder, steps, stepsOf) {
    const fields = steps.length ? fill(holder) : [];
    const takesAnyKey = "anyKey" in holder.dataset;
    let best = { field: holder, left: takesAnyKey && !fields.length ? 0 : steps.length };
    // The key of a map may come first, and may hold dots too.
    for (let start = 0; start < (takesAnyKey ? steps.length : 1) && best.field === holder; start++) {
      for (const field of fields) {
        const own = stepsOf(field.dataset.name);
        if (!own.length || own.some((step, i) => step !== steps[start + i])) continue;
        const found = search(field, steps.slice(start + own.length), stepsOf);
        if (found.left < best.left || (found.left === best.left && depth(found) > depth(best))) best = found;
      }
    }
    return best;
  }

  function find(path) {
    const steps = looseSteps(path);
    const tries = [search(tree, exactSteps(path), exactSteps), search(tree, steps, looseSteps)];
    // A path may start with the kind, as for kubectl explain, or with a variable of CEL.
    const names = [kind, "self", "object", ...[...document.querySelectorAll(".resource code")].map((code) => code.textContent)];
    if (names.some((name) => name.toLowerCase() === steps[0])) tries.push(search(tree, steps.slice(1), looseSteps));
    const whole = tries.find(({ left }) => left === 0);
    const { field } = whole ?? tries.sort((a, b) => depth(b) - depth(a))[0];
    return { field: field === tree ? null : field, isMissing: !whole };
  }

  function addressedPath() {
    const hash = location.hash.slice(1);
    try {
      return decodeURIComponent(hash);
    } catch {
      return hash;
    }
  }

  // The address and the history

  // The links to this kind's other versions differ from this page's address in the last folder only.
  const withoutVersion = ({ pathname }) => pathname.replace(/[^/]+\/(?=[^/]+$)/, "");
  const versionLinks = [...document.querySelectorAll(".resource a, .side a")].filter((link) => link.pathname !== location.pathname && withoutVersion(link) === withoutVersion(location));

  function keepFieldInVersionLinks() {
    for (const link of versionLinks) link.hash = document.getElementById(addressedPath()) ? "" : location.hash;
  }

  // Opening a field makes no new entry in the history, so that Back still leaves the page.
  function remember(hash = location.hash) {
    const open = [...tree.querySelectorAll(".field[open]")].filter(isShown).map((field) => field.dataset.path);
    history.replaceState({ open }, "", location.pathname + location.search + hash);
    keepFieldInVersionLinks();
  }

  function restore(holder, open) {
    for (const field of fill(holder)) {
      field.open = open.has(field.dataset.path);
      if (field.open) restore(field, open);
    }
  }

  function mark(field) {
    missing.remove();
    tree.querySelector(".target")?.classList.remove("target");
    field?.classList.add("target");
  }

  // markAddress unfolds and marks the field in the address, or the nearest one that there is.
  function markAddress() {
    const path = addressedPath();
    const { field, isMissing } = find(path);
    mark(field);
    for (let each = field; each; each = parentOf(each)) unfold(each);
    if (isMissing && !document.getElementById(path)) {
      missing.replaceChildren(`This version of ${kind} has no field `, element("code", { textContent: path }), field ? ". This is the nearest one." : ".");
      if (field) field.querySelector(".about").prepend(missing);
      else tree.before(missing);
    }
    return field;
  }

  function followAddress() {
    const field = markAddress();
    field?.firstElementChild.focus({ preventScroll: true });
    if (field) field.scrollIntoView();
    else if (missing.isConnected) document.getElementById("page-fields")?.scrollIntoView();
    // A missing field stays in the address, since another version may have it.
    remember(field && !missing.isConnected ? hashOf(field) : location.hash);
  }

  // After Back, Forward or a reload, the browser puts the scroll position back, once the tree is as it was.
  function arrive() {
    progress.hidden = true;
    if (!history.state?.open) return followAddress();
    restore(tree, new Set(history.state.open));
    markAddress();
    keepFieldInVersionLinks();
  }

  // Folding and unfolding

  function toggle(field) {
    if (field.open) field.open = false;
    else unfold(field);
    if (!field.open && !field.contains(tree.querySelector(".target"))) return remember();
    const current = field.open ? field : parentOf(field);
    mark(current);
    remember(hashOf(current));
  }

  function repeatsAncestor(field) {
    for (let above = parentOf(field); above; above = parentOf(above)) {
      if (above.dataset.branches === field.dataset.branches) return true;
    }
    return false;
  }

  function unfoldAll() {
    const queue = fieldsIn(tree);
    let added = 0;
    let hasStopped = false;
    let hasRecursion = false;
    for (const field of queue) {
      if (!field.dataset.branches) continue;
      if (!field.open && repeatsAncestor(field)) {
        hasRecursion = true;
      } else if (!field.open && added >= mostRows) {
        hasStopped = true;
      } else {
        const inner = fill(field);
        if (!field.open) added += inner.length;
        field.open = true;
        queue.push(...inner);
      }
    }
    progress.hidden = !hasStopped && !hasRecursion;
    if (hasStopped) {
      const hadFocus = progress.contains(document.activeElement);
      const more = element("button", { textContent: "Unfold more", onclick: unfoldAll });
      progress.replaceChildren(`Stopped at ${queue.length.toLocaleString("en")} rows, to keep the page fast. Deeper fields are still folded. `, more);
      if (hadFocus) more.focus();
    } else {
      progress.textContent = "A field whose type holds itself stays folded, since it has no end.";
    }
    remember();
  }

  function foldAll() {
    for (const field of tree.querySelectorAll(".field[open]")) field.open = false;
    progress.hidden = true;
    mark(null);
    remember("");
  }

  // The arrow keys move as in a file browser.
  function move(field, key) {
    const neighbour = (step) => {
      const all = [...tree.querySelectorAll(".field")].filter(isShown);
      return all[all.indexOf(field) + step];
    };
    switch (key) {
      case "ArrowDown":
        return neighbour(1);
      case "ArrowUp":
        return neighbour(-1);
      case "ArrowRight":
        if (field.open) return fieldsIn(field)[0];
        toggle(field);
        return field;
      case "ArrowLeft":
        if (!field.open) return parentOf(field);
        toggle(field);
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
  tree.addEventListener("click", (event) => {
    const row = event.target.closest(".field > summary");
    if (!row || event.target.closest("a")) return;
    event.preventDefault();
    toggle(row.parentElement);
  });
  // The browser opens a field itself when it finds text in it.
  tree.addEventListener("toggle", ({ target }) => target.open && target.matches(".field") && fill(target), true);
  document.querySelector(".unfold").addEventListener("click", unfoldAll);
  document.querySelector(".fold").addEventListener("click", foldAll);
  // A change of the address sends popstate. Search sends a hashchange of its own for a result that is the address already.
  window.addEventListener("popstate", arrive);
  window.addEventListener("hashchange", (event) => event.isTrusted || followAddress());

  tree.before(progress);
  label(tree);
  for (const field of fieldsIn(tree)) {
    if (field.dataset.name === "spec") unfold(field);
  }
  arrive();
})();
