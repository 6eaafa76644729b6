/* global document, window, location, HashChangeEvent */

// Search by field path. search-index.js is loaded at first use, and holds:
//   kinds:    [kind, apiVersion, page, index of its branch]
//   branches: for each type, its fields as [name, ...indexes of the branches under it]
//   types:    [name, apiVersion, address]
(() => {
  "use strict";

  const root = document.documentElement.dataset.root;
  const search = document.querySelector(".search");
  const input = search.querySelector("input");
  const panel = search.querySelector(".results");
  const list = panel.querySelector("[role=listbox]");
  const status = panel.querySelector("[role=status]");
  const mostResults = 40;
  // Paths multiply where types are shared. The deepest are the ones left out.
  const mostPaths = 300000;

  let entries;
  let loading;
  let selected = 0;

  function entry(text, name, apiVersion, page) {
    return { text, lower: text.toLowerCase(), leaf: name.toLowerCase(), apiVersion, page };
  }

  // Lists kinds, then fields from shallow to deep, then types. Among equal matches that order stands.
  function expand({ kinds, branches, types }) {
    const all = kinds.map(([kind, apiVersion, page, branch]) => ({ ...entry(kind, kind, apiVersion, page), kind, under: [branch] }));
    const isInside = (field, branch) => field && (field.under.includes(branch) || isInside(field.parent, branch));
    for (let i = 0; i < all.length && all.length < mostPaths; i++) {
      const parent = all[i];
      for (const branch of parent.under.filter((each) => !isInside(parent.parent, each))) {
        for (const [name, ...under] of branches[branch]) {
          all.push(Object.assign(entry(`${parent.text}.${name}`, name, parent.apiVersion, parent.page), { kind: parent.kind, parent, under }));
        }
      }
    }
    return all.concat(types.map(([name, apiVersion, address]) => entry(name, name, apiVersion, address)));
  }

  function load() {
    loading ??= new Promise((resolve, reject) => {
      const script = document.createElement("script");
      script.src = `${root}assets/search-index.js`;
      script.onload = () => resolve((entries = expand(window.crd2xSearchIndex)));
      script.onerror = reject;
      document.head.append(script);
    });
    return loading;
  }

  // Where each term stands in a text, or null. The terms must come in order, and the last is taken as late as it can be.
  function locate(lower, terms) {
    const starts = [];
    let from = 0;
    for (const [i, term] of terms.entries()) {
      const start = i === terms.length - 1 ? lower.lastIndexOf(term) : lower.indexOf(term, from);
      if (start < from) return null;
      starts.push(start);
      from = start + term.length;
    }
    return starts;
  }

  // Lower is better: the path as typed, then by how well the last term fits the field's own name.
  function rank({ lower, leaf }, terms, typed) {
    const last = terms.at(-1);
    if (lower === typed || lower.endsWith(`.${typed}`)) return 0;
    if (leaf === last) return 1;
    if (leaf.startsWith(last)) return 2;
    return leaf.includes(last) ? 3 : 4;
  }

  function find(terms) {
    const typed = terms.join(".");
    const last = terms.at(-1);
    const ranks = Array.from({ length: 10 }, () => []);
    const here = entries.find((each) => each.kind && !each.parent && location.pathname.endsWith(`/${each.page}`))?.page;
    let count = 0;
    for (const each of entries) {
      if (!each.lower.includes(last) || !locate(each.lower, terms)) continue;
      count++;
      const isNear = each.page === here || (each.kind && !each.parent);
      const equals = ranks[2 * rank(each, terms, typed) + (isNear ? 0 : 1)];
      if (equals.length < mostResults) equals.push(each);
    }
    return { count, best: ranks.flat().slice(0, mostResults) };
  }

  function element(tag, className, ...children) {
    const made = document.createElement(tag);
    made.className = className;
    made.append(...children);
    return made;
  }

  function result(found, terms, index) {
    const path = element("span", "path");
    let from = 0;
    for (const [i, start] of locate(found.lower, terms).entries()) {
      path.append(found.text.slice(from, start), element("mark", "", found.text.slice(start, (from = start + terms[i].length))));
    }
    path.append(found.text.slice(from));
    const link = element("a", "", path, element("span", "where", found.kind ? found.apiVersion : `type in ${found.apiVersion}`));
    link.href = root + found.page + (found.parent ? `#${encodeURIComponent(found.text.slice(found.kind.length + 1))}` : "");
    link.id = `page-result-${index}`;
    link.tabIndex = -1;
    link.setAttribute("role", "option");
    return link;
  }

  function select(index) {
    const count = list.children.length;
    list.children[selected]?.setAttribute("aria-selected", "false");
    selected = count && (index + count) % count;
    const option = list.children[selected];
    option?.setAttribute("aria-selected", "true");
    option?.scrollIntoView({ block: "nearest" });
    input.setAttribute("aria-activedescendant", option?.id ?? "");
  }

  function show(shown) {
    panel.hidden = !shown;
    input.setAttribute("aria-expanded", String(shown));
  }

  async function update() {
    try {
      await load();
    } catch {
      status.textContent = "The search index could not be loaded.";
      return show(true);
    }
    // List indexes, as in spec.rules[0].matches, are no part of a path here.
    const terms = input.value.toLowerCase().split(/(?:\[[\d*]*\]?|[\s.])+/).filter(Boolean);
    const { count, best } = terms.length ? find(terms) : { count: 0, best: [] };
    list.replaceChildren(...best.map((found, index) => result(found, terms, index)));
    if (count > best.length) status.textContent = `The first ${best.length} of ${count} matches. Add more of the path to narrow them.`;
    else status.textContent = count === 1 ? "1 match" : `${count || "No"} matches`;
    show(terms.length > 0 && document.activeElement === input);
    select(0);
  }

  input.addEventListener("focus", update);
  input.addEventListener("input", update);
  input.addEventListener("blur", () => show(false));
  input.addEventListener("keydown", (event) => {
    if (event.key === "ArrowDown") select(selected + 1);
    else if (event.key === "ArrowUp") select(selected - 1);
    else if (event.key === "Enter" && !panel.hidden) list.children[selected]?.click();
    else if (event.key === "Escape") input.blur();
    else return;
    event.preventDefault();
  });
  panel.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus, and so the panel
  list.addEventListener("click", (event) => {
    input.blur();
    // The address may be the present one, with its field folded since.
    if (event.target.closest("a")?.href === location.href) window.dispatchEvent(new HashChangeEvent("hashchange"));
  });
  document.addEventListener("keydown", (event) => {
    const asked = event.ctrlKey || event.metaKey ? event.key === "k" : event.key === "/" && !event.target.matches("input, textarea");
    if (asked) {
      event.preventDefault();
      input.focus();
      input.select();
    }
  });
})();
