/** The shapes of the help that reaches a device. Only the type checker reads this file. */

import type { Rules } from "../checks/types.js";
import type { Action, Catalog, Language, Lease, MachineDraft } from "../types.js";

export interface Neighbour {
  segment: string;
  text: string;
  translation: string;
}

export interface Comment {
  /** Both are missing from the member's own comment, until the server sends it back. */
  author?: string;
  created_at?: string;
  text: string;
  flag: Action["flag"] | "";
}

export interface Pair {
  source: string;
  target: string;
  origin: string;
}

export interface Match extends Pair {
  language: string;
  score: number;
}

export interface Hit extends Pair {
  side: "source" | "target";
  /** In code points. */
  start: number;
  end: number;
}

export interface Entry {
  language: string;
  source: string;
  translations: string[];
}

export interface Term {
  language: string;
  found: string;
  source: string;
  target: string;
  note: string;
  discouraged: string[];
  required: boolean;
}

export interface Help {
  language: string;
  context: { title: string; link: string; before: Neighbour[]; after: Neighbour[] };
  versions: { round: number; text: string }[];
  comments: Comment[];
  matches: Match[];
  translations: Entry[];
  terms: Term[];
  draft?: MachineDraft;
  /** For a review: how the translator changed the draft that they started from. */
  post_edit?: { change: number; is_untouched: boolean };
}

export interface Conventions {
  rules: Rules;
  palette: { character: string; name: string }[];
}

/** What the shelf holds. Each kind is filed by name. */
export interface Shelved {
  /** By assignment. */
  segment: Help;
  /** By assignment: the comment form's values. The form writes them, and the shelf prunes them. */
  begun: string[];
  /** By assignment: whether the member has put its machine draft away. */
  discarded: boolean;
  /** By project. */
  guidelines: string;
  /** By language. */
  conventions: Conventions;
  completions: string[];
  /** The assignments that were last on screen, which the member may yet amend. */
  shown: number[];
}

/** The segment on screen, and all that the device knows to help with it. */
export interface Scene {
  lease: Lease;
  languages: Catalog["languages"];
  targetCode: string;
  target: Language | undefined;
  help: Help;
  guidelines: string;
  conventions: Conventions | undefined;
  completions: string[] | undefined;
}
