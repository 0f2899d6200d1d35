// The script's types. They are kept out of it, since every byte of it goes to every guest.

type Input = [number: number, action: string, text: string | null, seen: string[]];

interface Update {
  parts?: Record<string, string>;
  title?: string;
  path?: string;
  seen?: string[];
  done?: number;
  memo?: unknown;
  floor?: number;
  terminal?: number;
  bell?: boolean;
  file?: [name: string, text: string];
  unsent?: [action: string, text: string][];
  forget?: boolean;
  final?: boolean;
}

interface ButtonPress {
  button: HTMLElement;
  sends: [action: string, text: string | null];
  seen: string[];
  x: number;
  y: number;
}

interface Press {
  cell: HTMLElement;
  x: number;
  y: number;
  piece: HTMLElement | null;
  dragging: boolean;
  timer: number;
}
