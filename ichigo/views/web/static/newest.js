// Without a service worker, a browser may show the page from its cache long after a new export.
// This file keeps its name from one export to the next, so an old page still finds it.

if (!navigator.serviceWorker?.controller) {
  const ours = document.querySelector("script[type=module]")?.getAttribute("src") ?? "";
  fetch(location.href, { cache: "no-cache" }).then(
    async (page) => page.ok && !(await page.text()).includes(ours) && location.reload(),
    () => {}, // offline, the old one will do
  );
}
