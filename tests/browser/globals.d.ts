// What the page's script tags define.
declare const Terminal: typeof import("@xterm/xterm").Terminal;
declare const SerializeAddon: typeof import("@xterm/addon-serialize");
declare const Unicode11Addon: typeof import("@xterm/addon-unicode11");
declare const WebLinksAddon: {
  WebLinksAddon: new (
    open: (event: MouseEvent, url: string) => void,
  ) => import("@xterm/xterm").ITerminalAddon;
};
