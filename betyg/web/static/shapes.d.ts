// What the server sends, for tsc. Places in a text count code points. Times are in UTC.

/** A message in each of the catalogue's languages. */
type Words = Record<string, string>;
type Pattern = string | { select: string; variants: Record<string, Pattern>; default: string };
type Named = { id: string; name: string };
type Span = { start: number; end: number };
type Flag = { flag: string; title: string; evidence: string };
type Progress = { done: number; total: number; failed: boolean };

type Change = {
  id: number;
  time: string;
  text: Words;
  assignment: string | null;
  essay: string | null;
  undone: boolean;
  is_undo: boolean;
};
type Done = { change: Change | null; notices: Words[]; id?: string; kind?: string };

interface Overview {
  revision: number;
  temporary: boolean;
  language: string;
  working: boolean;
  trouble: { code: string; text: string } | null;
  backups: { id: string; time: string }[];
  preferences: Preferences;
  setup: Setup;
  classes: ListedClass[];
  assignments: ListedAssignment[];
  assignment: OpenAssignment | null;
  class: OpenClass | null;
  pupil: OpenPupil | null;
}

type Switch = "hide_names" | "suggest_first" | "show_marks" | "show_criteria" | "shortcuts" | "suggestions" | "unnamed_doubts";
type Preferences = Record<Switch, boolean> & { language: string; sort: string; descending: boolean; own_name: string };

interface Setup {
  language: string;
  languages: string[];
  model: { scales: Record<string, string[]>; demo: boolean } | null;
  upload_bytes: number;
  essay_chars: number;
  comment_chars: number;
  can_quit: boolean;
  suggestions_forbidden: boolean;
  mark_kinds: string[];
  criterion_kinds: string[];
  encoder: { state: string; name: string; megabytes: number; share: number; text: string };
}

type ListedClass = Named & { pupils: number; erase_after: string; erase_due: boolean; is_sample: boolean; removed: boolean };
type ListedAssignment = Named & {
  class_id: string;
  class_name: string;
  created: string;
  removed: boolean;
  essays: number;
  graded: number;
  is_copy: boolean;
  is_sample: boolean;
};

interface OpenAssignment {
  about: About;
  rows: Row[];
  examples: (Named & { draft: string; grade: string; words: number })[];
  removed: Named[];
  missing: Named[];
  pupils: Named[];
  comments: SavedComment[];
  analysis: Progress | null;
  refining: Progress | null;
  state: string | null;
  unreliable: boolean;
  status: string[];
  agreements: Agreement[];
  essays: Record<string, OpenEssay | undefined>;
  common_errors: CommonError[] | null;
  criteria: { rubric: string; criterion: string; counts: Record<string, number> }[] | null;
}

interface About extends Named {
  class_id: string;
  class_name: string;
  task: string;
  sources: string[];
  language: string;
  prompt: string;
  scale: string[];
  has_signs: boolean;
  rubrics: Rubric[];
  accepted_words: string[];
  is_copy: boolean;
  is_sample: boolean;
  uses_model: boolean;
  grade_sheet: string | null;
  topics: string[];
  sheet: SheetSettings;
}

type Criterion = Named & { kind: string; descriptions: Record<string, string> };
type Rubric = Named & { is_example: boolean; levels: Named[]; criteria: Criterion[] };
type SavedComment = { id: string; text: string; criterion: string; kind: string; uses: number; used_here: number };
type SheetSwitch = "corrections" | "doubts" | "comment" | "grade" | "levels" | "easy_read";
type SheetSettings = Record<SheetSwitch, boolean> & { focus: string[]; max_marks: number };

type Assessment = { grade: string; levels: Record<string, string>; comment: string };
/** An assessment, and where to send a change of it. */
type Assessed = Assessment & { draft: string; role?: "settled" };

interface Row extends Named, Assessed {
  /** What a colleague knows it by. */
  number: number;
  pupils: string[];
  draft_number: number;
  drafts: number;
  words: number;
  rubric: string;
  has_pictures: boolean;
  without_spelling: boolean;
  settled: Assessment | null;
  final_grade: string;
  earlier_grade: string;
  /** The grade was set on an earlier draft, in a workspace from before each draft had its own. */
  is_inherited: boolean;
  needs_reading: boolean;
  looked_again: boolean;
  flags: Flag[];
  suggested: { grade: string; value: number; low: string; high: string; confidence: number; why_wide?: string } | null;
  suggested_levels: Record<string, string>;
  withheld: boolean;
  rank: number | null;
  next: number | null;
  similar: string[];
}

type Mark = Span & { id: string; kind: string; comment: string; correction: string | null; topic: string; criterion: string };
type Finding = Span & {
  rule: string;
  message: string;
  suggestions: string[];
  certainty: string;
  topic: string;
  acceptable: boolean;
};
type Remark = { text: string; topic: string; comment: string };
type Contribution = { label: string; figure: string; contribution: number };
type Explanation = {
  grade: string;
  summary: string[];
  families: { description: string; contribution: number; features: Contribution[] }[];
};

interface OpenEssay {
  draft: string;
  text: string;
  styles: (Span & { style: string })[];
  passages: (Span & { kind: string })[];
  pictures: number;
  belongs: Span[];
  drafts: { id: string; number: number; added: string; files: string[]; grade: string; comment: string; removed: boolean }[];
  assessment: Assessment;
  marks: Mark[];
  findings: Finding[] | null;
  /** The encoder may still add marks. */
  refining: boolean;
  dismissed: Span[];
  others: (Assessment & { role: string; assessor: string; marks: Mark[] })[];
  sourcing: { quoted_share: number; unlisted: Span[]; uncited: Span[] } | null;
  borrowed: (Span & { source: number | null; essay: string | null; name: string; text: string })[];
  reasons: string[];
  explanation: Explanation | null;
  comparison: {
    draft: string;
    number: number;
    pieces: { kind: string; text: string }[];
    mended: Remark[];
    remaining: Remark[];
    untouched: Remark[];
  } | null;
}

interface CommonError {
  topic: string;
  pupils: number;
  count: number;
  doubts: number;
  message: string;
  examples: [before: string, marked: string, after: string, correction: string | null, isDoubt: boolean][];
}

type Pair = { essay: string; draft: string; own: string; theirs: string; settled: string; comment: string; steps: number | null };
type Agreement = Record<"count" | "same" | "within_one" | "higher" | "lower" | "waiting", number> & {
  colleague: string;
  qwk: number | null;
  pairs: Pair[];
};

type ListedPupil = Named & { other_names: string[]; without_spelling: boolean; removed: boolean };

interface OpenClass extends Named {
  erase_after: string;
  sheet: SheetSettings;
  assignments: (Named & { created: string })[];
  pupils: (ListedPupil & { essays: Record<string, { essay: string; grade: string; earlier_grade: string } | undefined> })[];
}

interface OpenPupil extends ListedPupil {
  class_id: string;
  sheet: Partial<SheetSettings>;
  texts: PupilText[];
}

interface PupilText {
  assignment: string;
  name: string;
  essay: string;
  draft: string;
  number: number;
  added: string;
  in_use: boolean;
  grade: string;
  comment: string;
  levels: { criterion: string; level: string }[];
}

interface Preview {
  upload: string;
  rows: PreviewRow[];
  tables: { file: string; columns: string[]; chosen: Record<string, string>; platform: string | null }[];
  notes: Words[];
  grade_sheet: string | null;
  pupils: Named[];
}

interface PreviewRow {
  row: number;
  name: string;
  files: string[];
  words: number;
  beginning: string;
  flags: Flag[];
  pupil: string;
  candidates: string[];
  /** Of a group. */
  members: string[] | null;
  status: string;
  action: "add" | "skip" | "ask";
  note: Words | null;
  grade: string;
  released: ReleasedEssay | null;
}

type ReleasedEssay = { name: string; text: string; files: string[]; other_ids: string[] };
