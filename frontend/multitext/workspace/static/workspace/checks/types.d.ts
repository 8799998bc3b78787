/** What `multitext/checks/rules.py` compiles, and explains. */
export interface Rules {
  language: string;
  off: string[];
  patterns: { check: string; pattern: string; fix: string[] | null; unless_in_source: boolean }[];
  length: {
    shortest_percent: number;
    longest_percent: number;
    slack: number;
    weights: Record<string, number>;
  };
  copied_words: number;
  number: string;
  word: string;
  tone_marks: string;
}

export interface Term {
  found: string;
  target: string;
  discouraged: string[];
  required: boolean;
}

export interface Context {
  rules: Rules;
  sources?: { language: string; text: string }[];
  terms?: Term[];
}

export type Span = [start: number, end: number];

export interface Finding {
  check: string;
  /** In UTF-16 units. What is missing is found at the text's end, and is empty. */
  start: number;
  end: number;
  found: string;
  /** What to put in place of `found`. */
  fix: string | null;
  expected?: string;
}
