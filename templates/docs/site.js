/* global document, localStorage, matchMedia, navigator, getSelection, setTimeout */

// The theme, the navigation on small screens and the copy button. It runs before the page is drawn, so that a chosen
// theme never flashes. These are classic scripts because browsers refuse modules on file://.
(() => {
  "use strict";

  const root = document.documentElement;
  const themeKey = "crd2x-theme";
  root.classList.add("has-script");

  try {
    root.dataset.theme = localStorage.getItem(themeKey) ?? "";
  } catch {
    // Storage is turned off, so the system's theme stands.
  }

  function switchTheme() {
    const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = dark ? "light" : "dark";
    try {
      localStorage.setItem(themeKey, root.dataset.theme);
    } catch {
      // The choice lasts for this page only.
    }
  }

  async function copyExample(button) {
    const code = button.closest(".example").querySelector("pre");
    try {
      await navigator.clipboard.writeText(`${code.textContent}\n`);
      button.textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(code);
      button.textContent = "Selected";
    }
    setTimeout(() => (button.textContent = "Copy"), 1500);
  }

  document.addEventListener("DOMContentLoaded", () => {
    const menu = document.querySelector(".menu");
    const side = document.querySelector(".side");
    const showMenu = (shown) => {
      menu.setAttribute("aria-expanded", String(shown));
      side.classList.toggle("shown", shown);
    };
    menu.addEventListener("click", () => showMenu(!side.classList.contains("shown")));
    document.addEventListener("keydown", (event) => event.key === "Escape" && showMenu(false));
    // The menu covers the page, and a link to a place on this page loads no new one.
    document.addEventListener("click", (event) => event.target.closest("a") && showMenu(false));
    document.querySelector(".theme").addEventListener("click", switchTheme);
    document.querySelector(".copy")?.addEventListener("click", (event) => copyExample(event.currentTarget));

    const current = side.querySelector("[aria-current]");
    if (current && current.offsetTop > side.clientHeight - 80) {
      side.scrollTop = current.offsetTop - side.clientHeight / 2;
    }
  });
})();
