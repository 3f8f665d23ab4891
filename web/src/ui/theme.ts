import { type CSSVariablesResolver, createTheme, defaultVariantColorsResolver } from "@mantine/core";

export const theme = createTheme({
  fontFamily: '"Inter Variable", system-ui, sans-serif',
  fontFamilyMonospace: 'ui-monospace, "SF Mono", "Cascadia Mono", Menlo, Consolas, monospace',
  fontSizes: { xs: "0.75rem", sm: "0.8125rem", md: "0.875rem", lg: "1rem", xl: "1.25rem" },
  headings: {
    fontWeight: "600",
    sizes: {
      h1: { fontSize: "1.25rem", lineHeight: "1.4" },
      h2: { fontSize: "0.9375rem", lineHeight: "1.4" },
      h3: { fontSize: "0.8125rem", lineHeight: "1.4" },
    },
  },
  radius: { xs: "3px", sm: "4px", md: "6px", lg: "10px", xl: "16px" },
  defaultRadius: "md",
  cursorType: "pointer",
  respectReducedMotion: true,
  black: "#1b1c21",
  primaryColor: "accent",
  primaryShade: 6,
  // biome-ignore format: one ramp a line
  colors: {
    accent: ["#f0f1fe", "#e2e4fc", "#c7cbf8", "#b4b9f7", "#9ba1f3", "#7076e3", "#5157d6", "#4348bd", "#373b9b", "#2d307a"],
    gray: ["#f8f8fa", "#f2f2f5", "#e9e9ed", "#e2e2e7", "#d2d3d9", "#9c9ea8", "#62646f", "#4b4d57", "#33343c", "#1b1c21"],
    dark: ["#e6e6ea", "#c3c4cc", "#9fa1ac", "#8c8e99", "#34353d", "#292a31", "#202127", "#17181c", "#111215", "#0c0c0f"],
    red: ["#fef1f1", "#fde0e0", "#fac2c2", "#f9a3a3", "#f78787", "#e5484d", "#c62a30", "#ad2227", "#8f1d21", "#74191c"],
  },
  variantColorResolver: (input) => ({
    ...defaultVariantColorsResolver(input),
    ...(input.variant === "subtle" && input.color === "gray" && { color: "var(--text-soft)", hover: "var(--hover)" }),
  }),
  components: {
    ActionIcon: { defaultProps: { variant: "subtle", color: "gray" } },
    Anchor: { defaultProps: { inherit: true } },
    Badge: { defaultProps: { variant: "light", radius: "sm", tt: "none", fw: 500, fz: "xs", px: 6, lts: 0 } },
    Checkbox: { defaultProps: { radius: "sm", size: "xs" } },
    CloseButton: { defaultProps: { "aria-label": "Close" } },
    Drawer: { defaultProps: { position: "right", overlayProps: { backgroundOpacity: 0.35 } } },
    Loader: { defaultProps: { size: "sm" } },
    Menu: { defaultProps: { shadow: "md", withInitialFocusPlaceholder: false } },
    Modal: {
      defaultProps: {
        radius: "lg",
        yOffset: "10vh",
        overlayProps: { backgroundOpacity: 0.35 },
        transitionProps: { duration: 100 },
      },
    },
    Popover: { defaultProps: { shadow: "md" } },
    Select: { defaultProps: { checkIconPosition: "right", allowDeselect: false } },
    Switch: { defaultProps: { withThumbIndicator: false } },
    Text: { defaultProps: { size: "sm" } },
    Tooltip: {
      defaultProps: {
        openDelay: 350,
        fz: "xs",
        multiline: true,
        maw: 340,
        events: { hover: true, focus: true, touch: false },
      },
    },
  },
});

// Mantine's own shades for these are too faint to read.
const readable = {
  "--mantine-color-dimmed": "var(--text-dim)",
  "--mantine-color-placeholder": "var(--text-faint)",
  "--mantine-color-error": "var(--failed)",
  "--mantine-color-default-border": "var(--border)",
};

export const cssVariables: CSSVariablesResolver = () => ({ variables: {}, light: readable, dark: readable });
