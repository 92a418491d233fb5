// The shapes that the modules share. The first five are argmine's JSON.

type Span = [start: number, end: number];

interface Unit {
  id: string;
  kind: "locution" | "proposition" | "component";
  text: string;
  spans: Span[];
  label?: string;
  attributes?: Record<string, string>;
  speaker?: string;
  start_time?: string;
  end_time?: string;
  confidence?: number;
}

interface Link {
  id: string;
  kind: "transition" | "relation" | "act";
  label: string;
  sources: string[];
  targets: string[];
  confidence?: number;
}

interface Corrections {
  accepted: string[];
  added: string[];
  rejected_units: Unit[];
  rejected_links: Link[];
  speakers: Record<string, string>;
}

interface Analysis {
  name: string;
  kind: "dialogue" | "prose";
  text: string;
  units: Unit[];
  links: Link[];
  asides: { kind: string; text: string; offset: number }[];
  corrections: Corrections;
  meta: { turns?: unknown };
}

/** A stretch of one line, as `core.speech` gives it, with the number of its words. */
interface Speech {
  start: number;
  end: number;
  speaker: string | null;
  start_time: string | null;
  end_time: string | null;
  words: number;
}

interface Section {
  start: number;
  end: number;
  keywords: string[];
  question: string | null;
}

type Role = "support" | "attack" | "answer" | "rephrase" | "other";

/** What Python knows of labels. */
interface Scheme {
  polarities: Map<string, Role>;
  verbs: Map<string, string>;
  questions: string[];
  relations: string[];
  units: string[];
}

/** A document as far as it has been corrected. */
interface Draft {
  document: Analysis;
  speech: Speech[];
  colours: Map<string, string>;
}

/** One correction, as data. The items in `put` are new or replace those with their ids. */
interface Patch {
  says: string;
  put: (Unit | Link)[];
  accept: string[];
  add: string[];
  reject: string[];
  drop: string[];
  rename?: [from: string, to: string];
}

interface Passage {
  number: string;
  unit: Unit;
  statement: Unit | null;
  /** The locution in which it was said. */
  said: Unit | null;
  speaker: string | null;
  start: number | null;
  time: string | null;
  acts: Link[];
  asks: string[];
}

interface Relation {
  link: Link;
  role: Role;
  sources: Passage[];
  targets: Passage[];
  undercuts: boolean;
  /** Whether it is no link of the document, but follows from a claim's stance. */
  implied: boolean;
}

interface ArgumentMap {
  passages: Passage[];
  relations: Relation[];
  /** The passage that shows each unit's id. */
  at: Map<string, Passage>;
  undrawn: number;
}

interface Claim {
  passage: Passage;
  supports: number;
  attacks: number;
  rank: number;
  tied: boolean;
}

interface Clash {
  attacker: string | null;
  attacked: string | null;
  attacks: [Relation, Passage][];
}

/** What the reader has chosen. `chosen` is a unit's id, and `hidden` holds roles, joined by commas. */
interface View {
  chosen: string;
  group: string;
  hidden: string;
  least: number;
  linked: boolean;
  query: string;
  clash: string;
  list: string;
  mode: "read" | "correct" | "review";
  linking: boolean;
  printing: boolean;
  skipped: string[];
}

type Child = Node | string | false | null | undefined | Child[];

interface JSON {
  rawJSON?(text: string): unknown;
}
