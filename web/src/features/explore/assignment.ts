import type { Schemas } from "@/api/client";
import type { Settings } from "@/features/settings/layers";

type Commission = Schemas["TasksCommission"];
export type Kind = NonNullable<Commission["kinds"]>[number];
export type Permissions = NonNullable<Commission["permissions"]>;

export const maxFlows = 12;
export const maxFiles = 4;
const megabyte = 1 << 20;
export const fileTypes = ".png,.jpg,.jpeg,.webp,.pdf,.docx,.xlsx,.txt,.md,.csv,.tsv,.json";

export const kinds: Record<Kind, string> = {
  positive: "Positive",
  negative: "Negative",
  variation: "Functional variations",
  boundary: "Boundary and edge",
  validation: "Validation",
  recovery: "Error and recovery",
  accessibility: "Accessibility",
};

/** An assignment as the wizard holds it. */
export interface Draft {
  url: string;
  /** The app's other addresses, as typed. */
  origins: string;
  environment: string;
  settings: Settings;
  access: NonNullable<Commission["access"]>;
  credential: string;
  /** One on each line. With none, the explorer finds its own. */
  flows: string;
  kinds: Kind[];
  notes: string;
  files: File[];
  permissions: Permissions;
  budget: NonNullable<Commission["budget"]>;
  notify: boolean;
}

/** What each of the wizard's steps is given. */
export interface StepProps {
  draft: Draft;
  change: (part: Partial<Draft>) => void;
  /** The project's and the environment's settings. */
  inherited: Settings;
  /** What is wrong with a field, by its name in the API. */
  problem: (field: string) => string | undefined;
}

export function newDraft(url: string, environment: string): Draft {
  return {
    url,
    origins: "",
    environment,
    settings: {},
    access: "none",
    credential: "",
    flows: "",
    kinds: Object.keys(kinds) as Kind[],
    notes: "",
    files: [],
    permissions: {},
    budget: {},
    notify: true,
  };
}

export const flowsOf = (text: string) =>
  text
    .split("\n")
    .map((flow) => flow.trim())
    .filter(Boolean);

/** Says why files cannot be attached together, before any of them is sent. */
export function refusalOf(files: File[]): string | undefined {
  for (const { name, size } of files) {
    if (!fileTypes.split(",").some((type) => name.toLowerCase().endsWith(type)))
      return `“${name}” is not a PNG, JPEG, WebP, PDF, DOCX, XLSX or text file.`;
    if (size > 4 * megabyte) return `“${name}” is larger than 4 MB. Attach a smaller file, or a part of it.`;
    if (size === 0) return `“${name}” is empty.`;
  }
  if (files.length > maxFiles) return `Up to ${maxFiles} files can be attached.`;
  if (files.reduce((sum, { size }) => sum + size, 0) > 12 * megabyte)
    return "Together the files are larger than 12 MB.";
}

/** What keeps the wizard from going on, by field. The server has the last word. */
export function problemsOf(draft: Draft): Record<string, string | false> {
  const flows = flowsOf(draft.flows).length;
  return {
    url:
      !/^https?:\/\/[^\s/]\S*$/i.test(draft.url.trim()) &&
      "Write an address that starts with http:// or https://, such as https://staging.example.com.",
    credential: draft.access === "credential" && !draft.credential && "Choose the credential to sign in with.",
    flows:
      flows > maxFlows && `There are ${flows} flows, and the limit is ${maxFlows}. Leave some for another exploration.`,
    kinds: draft.kinds.length === 0 && "Choose at least one kind of case.",
  };
}

function inBase64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^.*,/, ""));
    reader.onerror = () => reject(new Error(`“${file.name}” could not be read. Attach it again.`));
    reader.readAsDataURL(file);
  });
}

export async function commissionOf({ files, origins, flows, credential, ...rest }: Draft): Promise<Commission> {
  return {
    ...rest,
    origins: origins.split(/[\s,]+/).filter(Boolean),
    flows: flowsOf(flows),
    credential: rest.access === "credential" ? credential : undefined,
    attachments: await Promise.all(files.map(async (file) => ({ name: file.name, data: await inBase64(file) }))),
  };
}
