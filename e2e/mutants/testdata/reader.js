// Reports what the page shows whenever that changes. It shares nothing with Testhand's own snapshot.
// biome-ignore-all lint/performance/useDomNodeTextContent: only innerText leaves out what is hidden.
(() => {
  const send = fetch.bind(window);
  const roots = [document];
  const id = Math.random().toString(36);
  const tidy = (text) => (text ?? "").replace(/\s+/g, " ").trim();
  const all = (selector) => roots.flatMap((root) => [...root.querySelectorAll(selector)]);
  const drawn = (e) => {
    const box = e.getBoundingClientRect();
    const visible = e.checkVisibility({ opacityProperty: true, visibilityProperty: true });
    return visible && box.width > 4 && box.height > 4 && box.right > 0 && box.left < innerWidth;
  };
  const shown = (selector) => all(selector).filter(drawn);
  const valuesIn = (e) =>
    [...e.querySelectorAll("input:not([type=password], [type=hidden]), textarea")].map((f) => f.value);
  const textOf = (e) => tidy(e.innerText ?? e.textContent);
  const leaves = (elements) =>
    elements.filter((e) => !e.firstElementChild && !e.matches("script, style, option, textarea, title, noscript"));
  const linesOf = (elements) => leaves(elements).filter(drawn).map(textOf).filter(Boolean);
  const labelOf = (field) => {
    const label = field.labels?.[0];
    const own = [...(label?.childNodes ?? [])].filter((n) => !n.contains(field)).map((n) => n.textContent);
    return label && drawn(label) ? tidy(own.join(" ")).replace(/\s*[:*]+$/, "") : "";
  };

  function table(e) {
    const [head, ...rows] = [...e.rows].filter((row) => drawn(row) && row.parentElement !== e.tFoot);
    const regular = head && !head.querySelector("td") && rows.every((row) => row.cells.length === head.cells.length);
    const texts = (row) => [...row.cells].map(textOf);
    return regular ? [{ columns: texts(head), rows: rows.map(texts) }] : [];
  }

  function read() {
    const elements = all("body *, :host *").slice(0, 3000);
    const hints = all("[title], [alt], [placeholder], [aria-label]").flatMap((e) =>
      ["title", "alt", "placeholder", "aria-label"].map((name) => e.getAttribute(name)),
    );
    const parts = { dialog: "dialog, [role=dialog]", footer: "footer", sidebar: "aside", navigation: "nav" };
    const tops = roots.flatMap((root) => (root === document ? [document.body] : [...root.children]));
    return {
      url: location.href,
      text: [
        document.title,
        ...tops.map((e) => e.innerText ?? e.textContent),
        ...roots.flatMap(valuesIn),
        ...hints,
        ...linesOf(all("svg *")),
      ].join("\n"),
      virtual: elements.some(
        (e) => e.scrollHeight > 4 * e.clientHeight && e.scrollHeight > 500 + 10 * e.querySelectorAll("*").length,
      ),
      lines: linesOf(elements),
      hidden: leaves(elements).flatMap((e) => (e.checkVisibility() ? [] : [tidy(e.textContent)])),
      headings: shown("h1, h2, h3, h4, h5, h6, [role=heading], legend, caption").map(textOf),
      tables: shown("table").flatMap(table),
      lists: shown("ul, ol").map((list) => [...list.children].filter(drawn).map(textOf)),
      pairs: shown("dt + dd").map((e) => ({ label: textOf(e.previousElementSibling), value: textOf(e) })),
      fields: shown("input:is(:not([type]), [type=text], [type=email], [type=number]), select:not([multiple])").map(
        (e) => ({
          label: labelOf(e),
          value: tidy(e.selectedOptions?.[0]?.text ?? e.value),
          options: [...(e.options ?? [])].map((option) => tidy(option.text)),
        }),
      ),
      ticks: shown("input[type=checkbox]").map((e) => ({ label: labelOf(e), on: e.checked })),
      buttons: shown("button, input[type=submit]").map((e) => ({
        label: textOf(e) || tidy(e.value),
        on: !e.matches(":disabled, [aria-disabled=true], .disabled"),
      })),
      parts: Object.entries(parts).flatMap(([name, selector]) => {
        const found = shown(selector);
        const text = found.flatMap((e) => [textOf(e), ...valuesIn(e)]).join("\n");
        return found.length === 1 ? [{ name, text, lines: linesOf([...found[0].querySelectorAll("*")]) }] : [];
      }),
    };
  }

  let last;
  let due = false;
  const soon = new MessageChannel();
  soon.port1.onmessage = () => {
    due = false;
    if (!document.body) return;
    const at = Date.now();
    const reading = JSON.stringify(read());
    if (reading === last) return;
    last = reading;
    const body = JSON.stringify({ ...JSON.parse(reading), at, document: id, frame: window !== top });
    send(`${location.origin}/.reading`, { method: "POST", body });
  };
  // A timer would hold Testhand up, so a message puts the reading off until the page's task is over.
  const changed = () => {
    if (!due) soon.port2.postMessage(0);
    due = true;
  };
  const observer = new MutationObserver(changed);
  const watch = (root) => {
    observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
    for (const type of ["input", "change", "click", "keyup", "mouseover", "transitionend", "animationend"]) {
      root.addEventListener(type, changed, true);
    }
  };
  watch(document);
  for (const type of ["load", "hashchange", "popstate", "pageshow"]) addEventListener(type, changed);
  const attach = Element.prototype.attachShadow;
  Element.prototype.attachShadow = function (options) {
    const root = attach.call(this, options);
    roots.push(root);
    watch(root);
    return root;
  };
})();
