/** The switch between light and dark. A script in the page's head applies the choice early. */

import { base, find } from "../pages/page";

export function mountTheme(): void {
  const { dataset } = document.documentElement;
  find(document, "#theme").onclick = () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    dataset.theme = (dataset.theme ?? system) === "dark" ? "light" : "dark";
    try {
      localStorage.setItem(`tinkerbook-theme:${base.pathname}`, dataset.theme);
    } catch {
      // With storage blocked, the choice lasts for this page.
    }
  };
}
