/** The shapes of the workspace's data. Only the type checker reads this file. */

/** What a request to the API needs. */
export interface Caller {
  user: number;
  apiRoot: string;
  csrfCookie: string;
}

export interface Config extends Caller {
  account: string;
  name: string;
  database: string;
  socketPath: string;
  door: string;
  worker: string;
  maxActions: number;
  maxLength: number;
}

export type Kind = "translate" | "review";
export type Tab = Kind | "recent";
export type Connection = "connecting" | "online" | "offline" | "failing" | "signed_out" | "no_access";

/** What became of a request. It has either `json` or a `fault`. */
export interface Reply {
  json?: any;
  fault?: Connection;
  /** Why the server will not take this request, however often it is sent. */
  refusal?: string;
}

// The sync API

export interface Language {
  name: string;
  tag: string;
  direction: "ltr" | "rtl";
}

export interface Project {
  name: string;
  target: string;
  priority: number;
}

export interface Assignment {
  id: number;
  project: string;
  segment: string;
  round: number;
  sources: { language: string; text: string; origin?: string }[];
  text: string;
  expires: string;
}

export interface Proposal {
  source_language: string;
  target_language: string;
  source: string;
  target: string;
  note: string;
}

export interface Action {
  id: string;
  type: "submit" | "skip" | "amend" | "comment" | "propose" | "contribute" | "acknowledge";
  assignment: number;
  text?: string;
  flag?: "bad_source" | "question";
  error_types?: string[];
  seconds?: number;
  /** The id of the machine draft that the text started from. */
  draft?: number;
  /** A pair and an acknowledgement name a project, and have no assignment. */
  project?: string;
  version?: string;
  language?: string;
  source?: string;
  /** An action with a term goes to the glossary, and all others to the sync. */
  term?: Proposal;
}

export interface SyncRequest {
  actions: Action[];
  holding: number[];
}

export interface Result {
  id: string | null;
  status: "accepted" | "kept" | "rejected";
  reason?: string;
}

export interface Brief {
  guidelines?: string;
  guidelines_version?: string;
  error_types?: { name: string; label: string }[];
  pair_languages?: string[];
}

/** What the server has said about the member's work as a whole. */
export interface Catalog {
  projects: Record<string, Project>;
  languages: Record<string, Language>;
  idle: Partial<Record<Kind, string>>;
  briefs: Record<string, Brief>;
  /** The interface language of the last sync, in which the languages have their names. */
  namedIn?: string;
}

export interface Answer extends Catalog {
  results: Result[];
  assignments: Assignment[];
  revoked: number[];
}

export interface Version {
  round: number;
  text: string;
  by_coordinator?: boolean;
}

interface RecentRow extends Version, Pick<Assignment, "project" | "segment"> {
  assignment: number;
  sources?: Assignment["sources"];
  error_types?: string[];
  submitted_at: string;
}

export interface RecentAnswer extends Pick<Catalog, "projects" | "languages"> {
  submissions: (RecentRow & Pick<Submission, "amendable" | "later" | "finished">)[];
  kept: RecentRow[];
}

// The device. Whatever holds typed text also holds its lease, so that it can be shown without it.

export interface Lease extends Assignment {
  /** Grows with each lease that reaches the device. */
  arrival: number;
  /** The member has submitted it, and `text` is what they submitted. */
  amends?: boolean;
  /** Those that it was submitted with. */
  errorTypes?: string[];
}

export interface MachineDraft {
  id: number;
  text: string;
}

/** What the member has typed. */
export interface Draft {
  lease: Lease;
  text: string;
  errorTypes?: string[];
  skipped?: boolean;
  startedFrom?: MachineDraft;
}

export interface Unsent {
  action: Action;
  lease: Lease;
}

/** An action that the server did not accept. */
export interface Notice extends Unsent {
  result: Result;
}

export interface Snapshot extends Catalog {
  leases: Lease[];
  drafts: Draft[];
  outbox: Unsent[];
  notices: Notice[];
}

/** What a tab tells the others after a write. */
export interface Change {
  drafts?: Draft[];
  finished?: number[];
  form?: { key: string; values: string[] };
}

export interface Kept {
  lease: Lease;
  text: string;
  at: number;
}

export interface Submission extends Kept {
  amendable: boolean;
  later: Version[];
  finished: boolean;
}

export interface Recent {
  submissions: Submission[];
  kept: Kept[];
}

/** A card under Recent. */
export interface Entry extends Omit<Submission, "finished"> {
  state: "unsent" | "sent" | "finished" | "kept";
}

/** Unsent work in a file. */
export type Parcel = Pick<Snapshot, "outbox" | "drafts" | "projects" | "languages">;

/** A user of this device. `path` and `apiRoot` are those of their latest organization. */
export interface Person extends Caller {
  account: string;
  name: string;
  path: string;
  databases: string[];
  seenAt: number;
  pin?: { salt: Uint8Array<ArrayBuffer>; iterations: number; hash: string };
  tries?: number;
  retryAt?: number;
}
