export const onApple = /Mac|iPhone|iPad/.test(navigator.userAgent);

/** How a shortcut with Ctrl, or with ⌘ on a Mac, is written. */
export const withMod = (key: string) => (onApple ? `⌘${key}` : `Ctrl+${key}`);
