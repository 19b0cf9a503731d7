// Written by js/write_protocol.py. Change the Python types, and run it again.

export type NoticeButton = {
  label: string;
  command: "openNotes" | "showLatest";
};

export type Notice = {
  level: "busy" | "error" | "info" | "warning";
  text: string;
  isReply?: boolean;
  button?: NoticeButton | null;
};

export type Variant = "tilt" | "classic";

export type Space = [number, number];

export type Line = [Space, Space];

export type Color = "coral" | "gold";

export type Move = "1" | "2" | "3" | "4" | "5" | "6" | "7" | "L" | "R";

export type Picture = {
  rows: string[];
  lines: Line[];
};

export type LastMove = {
  from: string;
  move: Move;
  by: Color;
  paths: string;
  said: string;
};

export type BoardState = {
  rows: string[];
  lines: Line[];
  id: string;
  turn: Color | null;
  legal: Move[];
  landing: number[];
  showTilts: boolean;
  previews: Partial<Record<Move, Picture>>;
  last: LastMove | null;
};

export type Value = {
  tone: "draw" | "estimate" | "loss" | "win";
  words: string;
  brief: string;
  count: string;
  best: boolean;
};

export type LineStep = {
  rows: string[];
  lines: Line[];
  last: LastMove | null;
};

export type MarkShape = {
  kind: "arrow" | "dashed" | "disc" | "filled" | "label" | "solid";
  spaces: ([number, number])[];
  color: string;
  ink: string;
  text: string;
  place: number;
  count: number;
};

export type Shade = {
  space: [number, number];
  color: string;
  strength: number;
  text: string;
};

export type Bar = {
  move: Move;
  share: number;
  text: string;
};

export type Overlay = {
  shapes: MarkShape[];
  shades: Shade[];
  bars: Bar[];
  words: string;
};

export type MoveEntry = {
  kind: "move";
  number: string;
  path: string;
};

export type CommentEntry = {
  kind: "comment";
  text: string;
};

export type BracketEntry = {
  kind: "bracket";
  text: string;
};

export type ListEntry = MoveEntry | CommentEntry | BracketEntry;

export type Verdict = {
  label: string;
  tone: "blunder" | "deep" | "find" | "plain";
};

export type Listing = {
  heading: string;
  entries: ListEntry[];
  verdicts: Record<string, Verdict>;
};

export type MovesPane = {
  kind: "moves";
};

export type Point = {
  value: number;
  proved: boolean;
};

export type ListedMoment = {
  path: string;
  number: number;
  color: Color;
  verdict: Verdict;
  words: string;
};

export type ReviewPane = {
  kind: "review";
  moves: string;
  points: (Point | null)[];
  moments: ListedMoment[];
  summary: string;
  remark: string;
  canGoOn: boolean;
  canPractise: boolean;
};

export type EditPane = {
  kind: "edit";
  comment: string;
  canPromote: boolean;
};

export type PlayPane = {
  kind: "play";
  begun: string | null;
};

export type Links = {
  position: string;
  game: string;
  isWhole: boolean;
};

export type GameChoice = {
  labels: string[];
  index: number;
};

export type Piece = {
  request: string;
  number: number;
  base64: string;
  saveAs: string | null;
};

export type SharePane = {
  kind: "share";
  position: string;
  game: string;
  svg: string;
  links: Links | null;
  opened: GameChoice | null;
  learner: Color;
  making: ("gif" | "html" | "lesson" | "png")[];
  hasRaster: boolean;
  pieces: Piece[];
};

export type Pane = MovesPane | ReviewPane | EditPane | PlayPane | SharePane;

export type AnalysisScreen = {
  kind: "analysis";
  variant: Variant;
  board: BoardState;
  status: string;
  thinking: boolean;
  canThinkOn: boolean;
  values: Partial<Record<Move, Value>>;
  line: LineStep[];
  ownResults: string | null;
  showsThreats: boolean;
  overlay: Overlay;
  path: string;
  canGoForward: boolean;
  canUndo: boolean;
  canRedo: boolean;
  listing: Listing;
  pane: Pane;
};

export type EditorScreen = {
  kind: "editor";
  variant: Variant;
  rows: string[];
  turn: Color;
  tilts: Color[];
  status: string;
  possible: boolean;
  canUndo: boolean;
  canRedo: boolean;
};

export type MapBoard = {
  path: string;
  rows: string[];
  name: string;
  isException: boolean;
};

export type MapBranch = {
  board: MapBoard;
  next: MapBoard[];
};

export type OwnGames = {
  side: Color;
  won: number;
  drawn: number;
  lost: number;
};

export type MoveRow = {
  move: Move;
  isMain: boolean;
  value: string;
  result: "draw" | "loss" | "win" | null;
  forgiving: string;
  share: number;
  players: Record<string, number>;
  own: OwnGames[];
};

export type ExploreScreen = {
  kind: "explore";
  board: BoardState;
  overlay: Overlay;
  variant: Variant;
  view: "map" | "moves";
  title: string;
  status: string;
  remark: string;
  path: string;
  canGoOn: boolean;
  trail: MapBoard[];
  branches: MapBranch[];
  key: string;
  moves: MoveRow[];
};

export type GameFilter = {
  who: string;
  outcome: "any" | "coral" | "draw" | "gold" | "loss" | "unfinished" | "win";
  variant: Variant | null;
  withNotes: boolean;
  deleted: boolean;
  text: string;
};

export type FilterOption = {
  id: string;
  label: string;
};

export type ListedGame = {
  id: string;
  began: string;
  coral: string;
  gold: string;
  result: string;
  tone: "bad" | "good" | "open" | "plain";
  facts: string[];
  isDeleted: boolean;
};

export type SelectedGame = {
  id: string;
  began: string;
  picture: Picture;
  about: string;
  canResume: boolean;
  isDeleted: boolean;
};

export type GamesScreen = {
  kind: "games";
  status: string;
  count: number;
  filter: GameFilter;
  isFiltered: boolean;
  whoOptions: FilterOption[];
  games: ListedGame[];
  page: number;
  pages: number;
  selected: SelectedGame | null;
  isBusy: boolean;
  pieces: Piece[];
};

export type Seat = {
  name: string;
  opponent: string | null;
  holdsTilt: boolean | null;
};

export type Seats = {
  coral: Seat;
  gold: Seat;
};

export type LessonEntry = {
  course: string;
  title: string;
  done: boolean;
};

export type LessonScreen = {
  kind: "lesson";
  board: BoardState;
  seats: Seats;
  status: string;
  hint: Move | null;
  overlay: Overlay;
  canHint: boolean;
  canRetry: boolean;
  lessons: LessonEntry[];
  lesson: number;
  step: number;
  steps: number;
  done: boolean[];
  text: string;
  options: string[];
  chosen: number | null;
  state: "open" | "right" | "wrong";
  next: string | null;
  ending: string;
  openLesson: number | null;
  canExplain: boolean;
  reset: "reset" | "restore" | null;
  canRemove: boolean;
  hasResults: boolean;
  pieces: Piece[];
};

export type MomentsScreen = {
  kind: "moments";
  board: BoardState;
  seats: Seats;
  status: string;
  hint: Move | null;
  overlay: Overlay;
  canHint: boolean;
  canRetry: boolean;
  title: string;
  remark: string;
  state: "failed" | "open" | "solved";
  hintLabel: string;
  canExplain: boolean;
  results: ("found" | "helped" | "missed" | "untried")[];
  place: number;
  tally: string;
};

export type OnlineGame = {
  board: BoardState;
  seats: Seats;
  status: string;
  remark: string;
  winner: Color | null;
  canUndo: boolean;
  asked: "rematch" | "undo" | null;
  canRematch: boolean;
};

export type ConnectionStatus = {
  state: "closed" | "connected" | "inviting" | "lost";
  text: string;
};

export type Services = {
  broker: string;
  ice: string;
  page: string;
};

export type Invite = {
  route: "internet" | "network";
  link: string | null;
  qrCode: string | null;
  note: string;
  isTrouble: boolean;
  canOverrule: boolean;
  address: string;
  addresses: string[];
  services: Services | null;
};

export type OnlineScreen = {
  kind: "online";
  game: OnlineGame | null;
  connection: ConnectionStatus;
  invite: Invite | null;
};

export type Rewound = {
  board: BoardState;
  overlay: Overlay;
  remark: string;
};

export type KeyMoment = {
  index: number;
  number: number;
  kind: "find" | "mistake";
  shown: Rewound;
};

export type Star = "clean" | "won";

export type PlayScreen = {
  kind: "play";
  board: BoardState;
  seats: Seats;
  status: string;
  remark: string;
  winner: Color | null;
  canUndo: boolean;
  variant: Variant;
  opponent: string | null;
  color: Color;
  nextColor: Color | null;
  tilts: Color[];
  thinking: boolean;
  hasFault: boolean;
  canHint: boolean;
  hint: Move | null;
  overlay: Overlay;
  moment: KeyMoment | null;
  offer: string | null;
  offersLearn: boolean;
  printed: string | null;
  stars: Record<string, Star>;
  tiltPreview: boolean;
};

export type WeakTheme = {
  theme: string;
  summary: string;
};

export type TrendPoint = {
  date: string;
  percent: number;
  text: string;
};

export type Trend = {
  title: string;
  face: string | null;
  summary: string;
  points: TrendPoint[];
  scale: string[];
  unit: string;
};

export type ProgressScreen = {
  kind: "progress";
  status: string;
  weakest: WeakTheme | null;
  ratings: Trend[];
  decisive: Trend;
  opponents: Trend[];
  method: string;
};

export type Mark = "clean" | "none" | "shown" | "solved" | "tried";

export type Day = {
  date: string;
  label: string;
  isToday: boolean;
  marks: Mark[];
  streak: number;
  result: string;
  link: string | null;
};

export type ArchiveDay = {
  date: string;
  solved: number;
  open: boolean;
};

export type Month = {
  label: string;
  weekday: number;
  earlier: string | null;
  later: string | null;
  days: ArchiveDay[];
};

export type SourceGame = {
  rival: string;
  began: string;
};

export type Topics = {
  variant: Variant;
  chosen: string;
  choices: string[];
};

export type DeckView = {
  kind: "mistakes" | "practice" | "set";
  heading: string;
  count: string;
  about: string;
  outlook: string;
  isEmpty: boolean;
  source?: SourceGame | null;
  topics?: Topics | null;
};

export type PuzzleScreen = {
  kind: "puzzle";
  board: BoardState;
  seats: Seats;
  status: string;
  hint: Move | null;
  overlay: Overlay;
  canHint: boolean;
  canRetry: boolean;
  title: string;
  state: "failed" | "open" | "solved";
  remark: string;
  hintLabel: string;
  canExplain: boolean;
  analyseCosts: boolean;
  refreshIn: number;
  index: number | null;
  day: Day;
  archive: Month | null;
  deck: DeckView | null;
  hasResults: boolean;
  pieces: Piece[];
};

export type Block = {
  depth: number;
  left: number;
  width: number;
  standing: "due" | "known" | "learning" | "new";
  isOnLine: boolean;
  name: string;
};

export type Knowledge = {
  summary: string;
  counts: Partial<Record<"due" | "known" | "learning" | "new", number>>;
  blocks: Block[];
};

export type TrainScreen = {
  kind: "train";
  board: BoardState;
  seats: Seats;
  status: string;
  hint: Move | null;
  overlay: Overlay;
  canHint: boolean;
  canRetry: boolean;
  side: Color;
  title: string;
  remark: string;
  state: "aside" | "asking" | "done" | "replying" | "wrong";
  hintLabel: string;
  canExplain: boolean;
  canPlayOut: boolean;
  canGoOn: boolean;
  knowledge: Knowledge;
};

export type WatchScreen = {
  kind: "watch";
  board: BoardState;
  seats: Seats;
  status: string;
  remark: string;
  winner: Color | null;
  canUndo: boolean;
  thinking: boolean;
  overlay: Overlay;
  printed: string | null;
  paused: boolean;
  pace: "fast" | "normal" | "slow";
};

export type WhyScreen = {
  kind: "why";
  board: BoardState;
  overlay: Overlay;
  question: string;
  ideas: string[];
  paragraphs: string[];
  status: string;
  labels: string[];
  chosen: number;
  entries: ListEntry[];
  line: string;
  path: string;
  keyPath: string;
};

export type Screen =
  | AnalysisScreen
  | EditorScreen
  | ExploreScreen
  | GamesScreen
  | LessonScreen
  | MomentsScreen
  | OnlineScreen
  | PlayScreen
  | ProgressScreen
  | PuzzleScreen
  | TrainScreen
  | WatchScreen
  | WhyScreen;

export type GuestWiring = {
  role: "guest";
  link: string;
};

export type Outgoing = {
  text: string;
  hangUp: boolean;
};

export type HostWiring = {
  role: "host";
  link: string;
  attempt: number;
  token: string;
  endsWithPage: boolean;
  channels: Record<string, Outgoing>;
};

export type Wiring =
  | GuestWiring
  | HostWiring;

export type Snapshot = {
  revision: number;
  modeSince: number;
  ack: string | null;
  pending: boolean;
  tab: string;
  back: string | null;
  notices: Notice[];
  screen: Screen;
  wiring: Wiring | null;
  address: string | null;
};

export type Tab = {
  id: string;
  label: string;
};

export type Opponent = {
  id: string;
  name: string;
  level: string;
  description: string;
  variants: Variant[];
  hasStar: boolean;
};

export type Catalog = {
  tabs: Tab[];
  opponents: Opponent[];
  hasVisitors?: boolean;
  host?: "guest page" | "notebook" | "site";
};

export type Envelope = {
  id: string;
  revision: number;
};

export type BareSnapshot = {
  revision: number;
  ack: string | null;
  pending: boolean;
  board: BoardState;
  overlay: Overlay;
  status: string;
  size: number;
  interactive: boolean;
  problem: string | null;
};

export type ReplayFrame = {
  path: string;
  board: BoardState;
  seats: Seats;
  winner: Color | null;
  status: string;
  value: string;
  comment: string;
};

export type ReplayScript = {
  title: string;
  heading: string;
  result: string;
  entries: ListEntry[];
  frames: ReplayFrame[];
};

export type ReplaySnapshot = {
  script: ReplayScript;
  size: number;
  problem: string | null;
};

export type PuzzleStage = {
  boards: BoardState[];
  seats: Seats;
  winner: Color | null;
  state: "failed" | "open" | "solved";
  status: string;
  remark: string;
  turn: number | null;
};

export type PuzzleHint = {
  label: string;
  text: string;
};

export type PuzzleTurn = {
  tries: Partial<Record<Move, PuzzleStage>>;
  hints: PuzzleHint[];
  solution: Move;
  overlay: Overlay;
};

export type PuzzleScript = {
  title: string;
  rules: string;
  start: PuzzleStage;
  turns: PuzzleTurn[];
};

export type Truth = {
  result: "coral" | "draw" | "gold" | "unproved";
  said: string;
};

export type TreeSnapshot = {
  revision: number;
  ack: string | null;
  pending: boolean;
  truths: Record<string, Truth>;
  problem: string | null;
};

export type NodeState = {
  since: number;
  value: string;
  best?: Move | null;
  window?: [string, string] | null;
  wins?: string | null;
  isOpen?: boolean;
  isCut?: boolean;
};

export type TreeNode = {
  path: string;
  picture: Picture;
  landing: Space | null;
  legal: string;
  states: NodeState[];
};

export type StepKind = "count" | "cut" | "down" | "end" | "expand" | "leaf" | "playout" | "select" | "start" | "up";

export type TreeStep = {
  kind: StepKind;
  path: string;
  level: number;
  said: string;
  line?: number;
  via?: Move | null;
  picture?: Picture | null;
};

export type TreeScript = {
  title: string;
  about: string;
  countsVisits: boolean;
  turn: Color;
  moves: string;
  nodes: TreeNode[];
  steps: TreeStep[];
  landmark: string;
  landmarks: number[];
  source: string;
};

export type Trouble = "blocked" | "broker" | "page" | "unread" | "webrtc" | null;

export type Command =
  | { type: "advance" }
  | { type: "analyse" }
  | { type: "answer"; what: "rematch" | "undo"; yes: boolean }
  | { type: "attach"; view: string; visitor?: string | null }
  | { type: "back" }
  | { type: "backUp"; request: string }
  | { type: "browseGames"; to: "down" | "first" | "last" | "pageBack" | "pageForward" | "up" }
  | { type: "channelMessage"; channel: string; text: string }
  | { type: "choose"; index: number }
  | { type: "clearFilter" }
  | { type: "comment"; path: string; text: string; edit?: number }
  | { type: "delete" }
  | { type: "deleteGame"; game: string }
  | { type: "detach"; view: string }
  | { type: "edit" }
  | { type: "explainTry" }
  | { type: "exportGames"; request: string; game?: string | null; zone?: number }
  | { type: "filterGames"; who?: string | null; outcome?: "any" | "coral" | "draw" | "gold" | "loss" | "unfinished" | "win" | null; variant?: "any" | "classic" | "tilt" | null; withNotes?: boolean | null; deleted?: boolean | null; text?: string | null }
  | { type: "findBetter" }
  | { type: "goTo"; path: string }
  | { type: "guestGame"; start: string; moves: string; phase: "out" | "over" | "playing"; color?: Color; winner?: Color | null; identity?: string | null }
  | { type: "hideOffer" }
  | { type: "hint" }
  | { type: "importPiece"; request: string; offset: number; base64: string; isLast: boolean }
  | { type: "invite"; https?: boolean }
  | { type: "join"; link: string }
  | { type: "keepReviewing" }
  | { type: "keepThinking" }
  | { type: "leave" }
  | { type: "lookAt"; path: string }
  | { type: "makeFile"; kind: "gif" | "html" | "lesson" | "png"; request: string; learner?: Color | null }
  | { type: "move"; move: Move }
  | { type: "newGame" }
  | { type: "next" }
  | { type: "offer"; what: "rematch" | "undo" }
  | { type: "openChannels"; page: string; open: string[] }
  | { type: "openFile"; base64: string; fromZero?: boolean; isClassic?: boolean }
  | { type: "openLink"; link: string }
  | { type: "openNotes" }
  | { type: "paint"; column: number; row: number; disc: "." | "C" | "G" }
  | { type: "paste"; text: string; fromZero?: boolean; isClassic?: boolean }
  | { type: "pickGame"; index: number }
  | { type: "playFrom"; opponent: string | null }
  | { type: "playLine"; path: string }
  | { type: "playOut" }
  | { type: "poll" }
  | { type: "practise"; variant?: Variant | null; topic?: string | null }
  | { type: "practiseTheme"; theme: string }
  | { type: "press"; move?: Move | null; space?: Space | null }
  | { type: "previous" }
  | { type: "promote" }
  | { type: "redo" }
  | { type: "refresh" }
  | { type: "removeLesson" }
  | { type: "resetLesson" }
  | { type: "resign" }
  | { type: "restoreGame"; game: string }
  | { type: "restoreLesson" }
  | { type: "resume" }
  | { type: "resumeGame"; game: string }
  | { type: "retry" }
  | { type: "returnToGame" }
  | { type: "review" }
  | { type: "reviewGame"; game: string }
  | { type: "saveResults"; request: string }
  | { type: "selectGame"; game: string }
  | { type: "setAddress"; address: string }
  | { type: "setDate"; date: string }
  | { type: "setHandicap"; tilts: Color[] }
  | { type: "setLesson"; index: number }
  | { type: "setMonth"; date: string }
  | { type: "setNextColor"; color: Color | null }
  | { type: "setOpponent"; opponent: string }
  | { type: "setPace"; pace: "fast" | "normal" | "slow" }
  | { type: "setPane"; pane: "edit" | "moves" | "play" | "review" | "share" }
  | { type: "setPaused"; on: boolean }
  | { type: "setPuzzle"; index: number }
  | { type: "setRoute"; route: "internet" | "network" }
  | { type: "setServices"; broker: string; ice: string; page: string; connect?: boolean }
  | { type: "setStep"; index: number }
  | { type: "setTab"; tab: string }
  | { type: "setThreats"; on: boolean }
  | { type: "setTilt"; color: Color; held: boolean }
  | { type: "setTiltPreview"; on: boolean }
  | { type: "setTurn"; color: Color }
  | { type: "setVariant"; variant: Variant }
  | { type: "setView"; view: "map" | "moves" }
  | { type: "share" }
  | { type: "showGames" }
  | { type: "showLatest" }
  | { type: "showLine"; index: number }
  | { type: "showLink" }
  | { type: "showMistakes" }
  | { type: "showOpenings"; part?: "coral" | "explore" | "gold" | null }
  | { type: "showProgress" }
  | { type: "step"; to: "back" | "first" | "forward" | "last" }
  | { type: "today" }
  | { type: "tookPiece"; request: string; number: number }
  | { type: "triedLink"; link: string; trouble: Trouble; isSite?: boolean | null }
  | { type: "tryAgain"; index: number }
  | { type: "undo" }
  | { type: "useEdit" }
  | { type: "why"; path?: string | null };

export type Report =
  | { type: "attach"; view: string; visitor?: string | null }
  | { type: "channelMessage"; channel: string; text: string }
  | { type: "detach"; view: string }
  | { type: "guestGame"; start: string; moves: string; phase: "out" | "over" | "playing"; color?: Color; winner?: Color | null; identity?: string | null }
  | { type: "openChannels"; page: string; open: string[] }
  | { type: "poll" }
  | { type: "refresh" }
  | { type: "tookPiece"; request: string; number: number }
  | { type: "triedLink"; link: string; trouble: Trouble; isSite?: boolean | null };

export type Farewell = "ended" | "flood" | "full" | "redial" | "replaced" | "secret" | "version";

export type Bye = {
  type: "bye";
  reason: Farewell;
};

export type Pong = {
  type: "pong";
};

export type State = {
  type: "state";
  revision: number;
  ack: string | null;
  refusal: string | null;
  start: string;
  moves: string;
  hostIsAway: boolean;
  game: OnlineGame;
  identity?: string | null;
};

export type HostMessage =
  | Bye
  | Pong
  | State;
