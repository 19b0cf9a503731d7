// What Python sends and what the front end may ask. Python owns all state and every rule.

export type Color = "coral" | "gold";
export type Variant = "tilt" | "classic";
export type Drop = "1" | "2" | "3" | "4" | "5" | "6" | "7";
export type Tilt = "L" | "R";
export type Move = Drop | Tilt;

/** Columns count from 1 at the left, rows from 1 at the floor. */
export type Space = [column: number, row: number];

/** Four or more in a row, given by its two ends. */
export type Line = [first: Space, last: Space];

export interface Picture {
  /** From the top down, of "C", "G" and ".". Seven rows, or six in the classic game. */
  rows: string[];
  /** The lines that decide the game; empty while it goes on and for a draw. */
  lines: Line[];
}

/** The move that led to a board. */
export interface Step {
  /** The `id` of the board it was played on: animate only from that board, else jump. */
  from: string;
  move: Move;
  by: Color;
  /**
   * A drop: the one space where the disc lands, as "cr" (column digit, row digit).
   * A tilt: "crCR" for every disc, its space before and after, all joined with no separator.
   */
  paths: string;
  /** For screen readers: "Gold dropped in column 4." */
  said: string;
}

export interface Board extends Picture {
  id: string;
  /** Null once the game is over. */
  turn: Color | null;
  /** What the person may play now; empty while the computer thinks and after the end. */
  legal: Move[];
  /** For each column, the row where a disc would land; 0 if it is full. */
  landing: number[];
  /** Whether the tilt buttons show. They are enabled only if `legal` has them. */
  showTilts: boolean;
  /** The result of each legal tilt; empty where previews are off. */
  previews: Partial<Record<Tilt, Picture>>;
  last: Step | null;
}

export interface Seat {
  name: string;
  /** The id of an `Opponent`, or null for a person. */
  opponent: string | null;
  /** Null in the classic game. */
  holdsTilt: boolean | null;
}

/** "clean" is a win without undo or hint. */
export type Star = "won" | "clean";

/** What every screen with a game between two players has. */
export interface Scene {
  board: Board;
  seats: Record<Color, Seat>;
  /** Whose turn it is, or who won and why. */
  status: string;
  /** A second line under the status: the hint in words, a star just earned. Often empty. */
  remark: string;
  winner: Color | null;
  canUndo: boolean;
}

export interface PlayScreen extends Scene {
  kind: "play";
  variant: Variant;
  /** The id of the `Opponent` being played, or null for two people. */
  opponent: string | null;
  thinking: boolean;
  /** The opponent could not move, and a notice says why at some length. */
  hasFault: boolean;
  canHint: boolean;
  /** The hinted move, to be marked on the board. */
  hint: Move | null;
  /** An unfinished game that can be resumed, in words. */
  offer: string | null;
  /** What the user's bot has printed; null if none plays. */
  printed: string | null;
  /** By opponent id; only those earned. */
  stars: Record<string, Star>;
  tiltPreview: boolean;
}

export interface WatchScreen extends Scene {
  kind: "watch";
  thinking: boolean;
  printed: string | null;
  paused: boolean;
  pace: "slow" | "normal" | "fast";
}

/** What a move is worth to the player who makes it. */
export interface Value {
  tone: "win" | "loss" | "draw" | "estimate";
  /** "wins in 4 moves". */
  words: string;
  /** The same in up to three short lines, for the width of a column. */
  lines: string[];
  /** The same in two words, for a narrow board. */
  brief: string[];
  best: boolean;
}

export interface Threat {
  /** A space that completes a four, a drop that would let a tilt do so, or a disc it lines up. */
  kind: "winning" | "hidden" | "loaded";
  color: Color;
  space: Space;
}

/** A `path` is the moves from the game's start, and names a place in it. */
export type ListEntry =
  { kind: "move"; number: string; path: string } | { kind: "comment" | "bracket"; text: string };

export interface MovesPane {
  kind: "moves";
  /** The game's tags. */
  heading: string;
  entries: ListEntry[];
  comment: string;
  canPromote: boolean;
}

export interface Mistake {
  /** The number of moves before it. */
  index: number;
  color: Color;
  text: string;
  better: string;
}

export interface ReviewPane {
  kind: "review";
  /** The main line. */
  moves: string;
  /** For Coral, from -1 to 1: at the start and after each move. Null until it is looked at. */
  points: ({ value: number; proved: boolean } | null)[];
  mistakes: Mistake[];
  /** For a player who was lost throughout, the moves that shortened the game most. */
  shortcuts: Mistake[];
  summary: string;
  canGoOn: boolean;
}

export interface SharePane {
  kind: "share";
  position: string;
  game: string;
  svg: string;
  /** The games of the text that was opened last, if it had several. */
  opened: { labels: string[]; index: number } | null;
}

export type Pane = MovesPane | ReviewPane | SharePane | { kind: "play" };

export interface AnalysisScreen {
  kind: "analysis";
  variant: Variant;
  board: Board;
  status: string;
  thinking: boolean;
  canThinkOn: boolean;
  values: Partial<Record<Move, Value>>;
  /** Best play to the end; empty until it is proved. */
  line: string;
  /** Empty when nobody holds a tilt. */
  tilted: Partial<Record<Tilt, Picture & { note: string }>>;
  /** Null while the overlay is off. */
  threats: { marks: Threat[]; words: string } | null;
  path: string;
  canGoForward: boolean;
  canUndo: boolean;
  canRedo: boolean;
  pane: Pane;
}

export interface EditorScreen {
  kind: "editor";
  variant: Variant;
  rows: string[];
  turn: Color;
  /** Who holds a tilt. */
  tilts: Color[];
  /** The state of the game, or why no game reaches this board. */
  status: string;
  possible: boolean;
  canUndo: boolean;
  canRedo: boolean;
}

/** What a puzzle and a lesson share. */
export interface Exercise {
  board: Board;
  seats: Record<Color, Seat>;
  status: string;
  hint: Move | null;
  canHint: boolean;
  canRetry: boolean;
}

/** "clean" is solved at the first try with no hint; "shown" is a solution that was looked at. */
export type Mark = "none" | "tried" | "shown" | "solved" | "clean";

export interface Day {
  /** Like 2027-01-31. */
  date: string;
  label: string;
  isToday: boolean;
  marks: Mark[];
  streak: number;
  /** To copy and share. It gives no move away. */
  result: string;
}

export interface Month {
  label: string;
  /** Of its first day; 0 is Monday. */
  weekday: number;
  /** A date in the month before, and in the month after, where those can be opened. */
  earlier: string | null;
  later: string | null;
  days: { date: string; solved: number; open: boolean }[];
}

export interface PuzzleScreen extends Exercise {
  kind: "puzzle";
  title: string;
  state: "open" | "solved" | "failed";
  remark: string;
  hintLabel: string;
  /** Whether Analyse would mark this daily puzzle as shown. */
  analyseCosts: boolean;
  /** Seconds until the day changes. */
  refreshIn: number;
  /** The length of the practice puzzle, or else the `index` of the day's puzzle. */
  practice: number | null;
  index: number | null;
  day: Day;
  archive: Month | null;
}

export interface LessonScreen extends Exercise {
  kind: "lesson";
  lessons: { title: string; done: boolean }[];
  /** Both count from 0. */
  lesson: number;
  step: number;
  steps: number;
  /** For each step. */
  done: boolean[];
  text: string;
  highlights: Space[];
  options: string[];
  chosen: number | null;
  state: "open" | "right" | "wrong";
  /** The label of the way on; null after the last step of all. */
  next: string | null;
  /** What is finished, and what to try next. Empty until the learner is at the end. */
  ending: string;
  /** Whether the lesson's progress can be cleared, or has just been and can be put back. */
  reset: "reset" | "restore" | null;
  canRemove: boolean;
}

/** What needs the other player's consent. */
export type Offer = "undo" | "rematch";

/** An online game as one of its two players sees it. */
export interface OnlineGame extends Scene {
  /** What the other player is waiting for an answer to. */
  asked: Offer | null;
  canRematch: boolean;
}

export type Services = Record<"broker" | "ice" | "page", string>;

export interface Invite {
  route: "network" | "internet";
  /** Null until it is known to work. */
  link: string | null;
  /** A data URI, with one pixel for each module. */
  qrCode: string | null;
  /** Who can come by the link, or what is missing. */
  note: string;
  isTrouble: boolean;
  /** Whether the link can be shown although this browser did not get through by it. */
  canOverrule: boolean;
  address: string;
  addresses: string[];
  /** Null unless their form is on show, as they may hold a password. */
  services: Services | null;
}

export interface OnlineScreen {
  kind: "online";
  /** Null for a guest who has no seat. */
  game: OnlineGame | null;
  /** After "closed" nothing is tried again. */
  connection: { state: "inviting" | "connected" | "lost" | "closed"; text: string };
  /** Null for a guest. */
  invite: Invite | null;
}

export type Screen =
  | PlayScreen
  | AnalysisScreen
  | EditorScreen
  | PuzzleScreen
  | LessonScreen
  | OnlineScreen
  | WatchScreen;

export interface HostWiring {
  role: "host";
  link: string;
  /** Rises when the broker should be tried anew. */
  attempt: number;
  /** Proves to the broker that this is the host. */
  token: string;
  /** The latest message for each data channel. */
  channels: Record<string, { text: string; hangUp: boolean }>;
}

/** What the browser should keep connected, whatever is on show. */
export type Wiring = HostWiring | { role: "guest"; link: string };

/**
 * Why a link may not work. "unread" is a guest page that this browser may not look into, and
 * "blocked" a guest who called through the broker, but whose channel never opened.
 */
export type Trouble = "broker" | "page" | "unread" | "webrtc" | "blocked" | null;

/** What a connection tells its own kernel. */
export type Report =
  | { event: "message"; channel: string; text: string }
  | { event: "channels"; page: string; open: string[] }
  | { event: "tried"; link: string; trouble: Trouble }
  | { event: "game"; start: string; moves: string; phase: "playing" | "over" | "out" };

export interface Notice {
  /** "busy" is work in the background, such as the engine compiling. */
  level: "busy" | "warning" | "error";
  /** Plain text, never markup. An error may be several lines long. */
  text: string;
  /** It answers the latest command, so it belongs beside the control that sent it. */
  isReply?: boolean;
}

/** The `snapshot` trait. */
export interface Snapshot {
  /** Rises when the game changes. Notices, hints and `ack` may change within one revision. */
  revision: number;
  /** The `id` of the latest command handled. Every command is answered, even a refused one. */
  ack: string | null;
  /** Python is working and will push again: poll meanwhile, as a push can be lost. */
  pending: boolean;
  /** The id of the current `Tab`. */
  tab: string;
  /** The label of the way back to the screen that led here, if one did. */
  back: string | null;
  notices: Notice[];
  screen: Screen;
  wiring: Wiring | null;
}

export interface Tab {
  id: string;
  label: string;
}

export interface Opponent {
  /** robo, cat, fox, owl, perfect, casual, strategic; "custom" for a Python callable. */
  id: string;
  name: string;
  /** "Easy", "Expert". */
  level: string;
  description: string;
  /** The variants whose picker offers it. */
  variants: Variant[];
  hasStar: boolean;
}

/** The `catalog` trait: what never changes, kept out of the snapshot so that moves stay small. */
export interface Catalog {
  /** A served app, which keeps each visitor's data under a key from their browser. */
  hasVisitors?: boolean;
  tabs: Tab[];
  opponents: Opponent[];
}

export type Command =
  | { type: "move"; move: Move }
  | { type: "undo" | "redo" }
  | { type: "newGame" }
  | { type: "hint" | "resume" | "discard" }
  | { type: "setTab"; tab: string }
  | { type: "setVariant"; variant: Variant }
  | { type: "setOpponent"; opponent: string }
  | { type: "setTiltPreview"; on: boolean }
  | { type: "back" | "review" | "edit" | "useEdit" }
  | { type: "promote" | "delete" | "keepThinking" | "keepReviewing" }
  | { type: "step"; to: "first" | "back" | "forward" | "last" }
  // The second adds the moves that the game lacks.
  | { type: "goTo" | "playLine"; path: string }
  // What is typed in one `edit` is undone together.
  | { type: "comment"; path: string; text: string; edit: number }
  | { type: "paste"; text: string; fromZero: boolean }
  | { type: "openFile"; base64: string; fromZero?: boolean }
  | { type: "pickGame"; index: number }
  | { type: "setPane"; pane: Pane["kind"] }
  | { type: "setThreats"; on: boolean }
  | { type: "playFrom"; opponent: string | null }
  | { type: "tryAgain"; index: number }
  | { type: "paint"; column: number; row: number; disc: "C" | "G" | "." }
  | { type: "setTurn"; color: Color }
  | { type: "setTilt"; color: Color; held: boolean }
  | { type: "retry" | "previous" | "next" | "analyse" | "today" }
  | { type: "resetLesson" | "restoreLesson" | "removeLesson" }
  | { type: "setPuzzle" | "setLesson" | "setStep" | "choose"; index: number }
  | { type: "setDate" | "setMonth"; date: string }
  | { type: "practise"; moves: number }
  | { type: "setPaused"; on: boolean }
  | { type: "advance" }
  | { type: "setPace"; pace: WatchScreen["pace"] }
  | { type: "invite"; https: boolean }
  | { type: "join"; link: string }
  | { type: "setRoute"; route: Invite["route"] }
  | { type: "setAddress"; address: string }
  | ({ type: "setServices"; connect: boolean } & Services)
  | { type: "showLink" | "leave" | "resign" }
  | { type: "offer"; what: Offer }
  | { type: "answer"; what: Offer; yes: boolean }
  | ({ type: "report" } & Report)
  // The second has Python read the clock and the saved progress again.
  | { type: "poll" | "refresh" }
  // Searches stop when the last view has gone, and go on when one comes back.
  | { type: "attach"; view: string; visitor?: string }
  | { type: "detach"; view: string };

/** What `model.send` carries: a command, a unique id, and the revision that the person saw. */
export type Envelope = Command & { id: string; revision: number };
