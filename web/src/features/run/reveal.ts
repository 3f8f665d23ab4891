/** A ref for the chosen entry of a list, which scrolls it into view when the choice changes. */
export function reveal(element: HTMLElement | null) {
  element?.scrollIntoView({ block: "nearest", inline: "nearest" });
}
