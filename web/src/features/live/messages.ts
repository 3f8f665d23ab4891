// What a viewer and the server say to each other. The Go types in server/live and shared/protocol explain each field.

type Verb =
  | ("pause" | "resume" | "step" | "yes" | "fail" | "give_up")
  | ("take" | "hand_back")
  | ("move" | "down" | "up" | "wheel" | "key_down" | "key_up" | "text")
  | ("choose" | "accept" | "dismiss" | "credential" | "attach" | "close_tab" | "point" | "prove");

export interface Command {
  do: Verb;
  x?: number;
  y?: number;
  button?: number;
  clicks?: number;
  dx?: number;
  dy?: number;
  key?: string;
  code?: string;
  modifiers?: number;
  text?: string;
  name?: string;
  field?: string;
  index?: number;
  question?: number;
}

export interface Question {
  number: number;
  kind: "action" | "captcha" | "expectation" | "steps";
  clause: string;
  why: string;
}

export interface Dialog {
  kind: string;
  message: string;
  default?: string;
}

export interface Picker {
  kind: string;
  label?: string;
  options?: { label: string; selected?: boolean; disabled?: boolean }[];
  value?: string;
}

export interface ControlState {
  paused?: boolean;
  pausing?: boolean;
  until?: number;
  controller?: string;
  question?: Question;
  width?: number;
  height?: number;
  tabs?: number;
  dialog?: Dialog;
  picker?: Picker;
  credentials?: { name: string; fields: string[] }[];
  proofs?: string[];
  notice?: string;
}

export interface Description {
  number: number;
  sdp: string;
}

export interface RunState {
  started: boolean;
  ended: boolean;
  viewers: number;
  controller: string;
  in_control: boolean;
  may_control: boolean;
  control?: ControlState;
}

export type FromViewer = { offer: Description } | { pictures: boolean } | { next: true } | { command: Command };

export interface ToViewer {
  welcome?: { ice_servers?: RTCIceServer[] };
  state?: RunState;
  answer?: Description;
  refusal?: string;
}
