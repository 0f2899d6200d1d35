// The script's types. They are kept out of it, since every byte of it goes to every guest.

type Input = [number: number, action: string, text: string | null, seen: string[]];

type Change = string | string[] | Record<number, string>;

interface Forecast {
  gestures?: string[];
  cells?: string[];
  states?: [shows: number[], leads: Record<string, number>, position: string | null][];
  swaps?: Record<string, Record<string, string>>;
  switch?: [string, Record<string, Record<string, string>>];
}

interface Channel {
  send(text: string): unknown;
  close(): void;
}

interface ChannelEvents {
  opened(): void;
  heard(news: Update): void;
  failed(): void;
}

interface Update {
  parts?: Record<string, Change>;
  probe?: number;
  forecast?: Forecast;
  picked?: number;
  catches_back?: boolean;
  awake?: boolean;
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

interface Pointer {
  id: number;
  isTouch: boolean;
  x: number;
  y: number;
  time: number;
  buttons: number;
  ctrl: boolean;
  cell: number | null;
  /** Whether the cell has a piece to drag. */
  drags: boolean;
  /** Whether a long press on it is a gesture. */
  holds: boolean;
}

interface Press {
  start: Pointer;
  last: Pointer;
  buttons: number;
  hasMoved: boolean;
  state: "down" | "dragging" | "spent";
}

type CellGesture = "tap" | "hold" | "middle" | "lift" | "drop";

type Gesture =
  | { name: CellGesture | "press" | "release"; cell: number }
  | { name: "carry"; cell: number; x: number; y: number }
  | { name: "zoom"; scale: number; x: number; y: number };
