/* global document, window, location, HashChangeEvent */

// The search box. The index and search-paths.js, which searches it, are loaded at first use.
(() => {
  "use strict";

  const root = document.documentElement.dataset.root;
  const search = document.querySelector(".search");
  const input = search.querySelector("input");
  const panel = search.querySelector(".results");
  const list = panel.querySelector("[role=listbox]");
  const status = panel.querySelector("[role=status]");
  const mostResults = 40;

  let find;
  let loading;
  let selected = 0;

  // A script element, unlike fetch, may load a file on file://.
  function loadScript(name) {
    return new Promise((resolve, reject) => {
      const script = document.createElement("script");
      script.src = `${root}assets/${name}`;
      script.onload = resolve;
      script.onerror = reject;
      document.head.append(script);
    });
  }

  async function load() {
    await Promise.all([loadScript("search-index.js"), loadScript("search-paths.js")]);
    find = window.crd2xSearch(window.crd2xSearchIndex, (page) => location.pathname.endsWith(`/${page}`));
  }

  function element(tag, className, ...children) {
    const made = document.createElement(tag);
    made.className = className;
    made.append(...children);
    return made;
  }

  // Marks the last place of each term that no longer term has taken.
  function marked(text, terms) {
    const places = [];
    let free = text.toLowerCase();
    for (const term of terms.toSorted((a, b) => b.length - a.length)) {
      const start = free.lastIndexOf(term);
      if (start < 0) continue;
      places.push([start, start + term.length]);
      free = free.slice(0, start) + " ".repeat(term.length) + free.slice(start + term.length);
    }
    const parts = [];
    let from = 0;
    for (const [start, end] of places.sort(([a], [b]) => a - b)) {
      parts.push(text.slice(from, start), element("mark", "", text.slice(start, end)));
      from = end;
    }
    return [...parts, text.slice(from)];
  }

  function result({ text, kind, type }, terms, index) {
    // A short name or a plural is shown, or the reader could not see why the kind matches.
    const alias = kind?.aliases.find((name) => terms.includes(name) && name !== kind.text.toLowerCase());
    const where = type ? `type in ${type.apiVersion}` : [alias, kind.apiVersion].filter(Boolean).join(" · ");
    const link = element("a", "", element("span", "path", ...marked(text, terms)), element("span", "where", where));
    const field = kind && text.slice(kind.text.length + 1);
    link.href = root + (kind ?? type).page + (field ? `#${encodeURIComponent(field)}` : "");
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

  function tell(...message) {
    status.replaceChildren(...message);
    show(document.activeElement === input);
  }

  async function update() {
    if (!find) {
      tell("Loading the search index…");
      try {
        await (loading ??= load());
      } catch {
        loading = undefined; // so that the next key tries again
        const retry = element("button", "", "Try again");
        retry.addEventListener("click", update);
        return tell("The search index could not be loaded. ", retry);
      }
    }
    const { terms, best, problem } = find(input.value, mostResults + 1);
    list.replaceChildren(...best.slice(0, mostResults).map((found, index) => result(found, terms, index)));
    if (problem) status.textContent = problem;
    else if (best.length > mostResults) status.textContent = `The best ${mostResults} matches. Add a kind or more of the path to see others.`;
    else status.textContent = best.length === 1 ? "1 match" : `${best.length || "No"} matches`;
    show(terms.length > 0 && document.activeElement === input);
    select(0);
  }

  input.addEventListener("focus", update);
  input.addEventListener("input", update);
  input.addEventListener("blur", () => show(false));
  input.addEventListener("keydown", (event) => {
    if (event.key === "ArrowDown") select(selected + 1);
    else if (event.key === "ArrowUp") select(selected - 1);
    else if (event.key === "Enter" && !find) update();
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
