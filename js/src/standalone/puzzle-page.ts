// `puzzle.to_html()`.

import { defineElement } from "../page/element";
import { PuzzleView } from "../page/puzzle";
import type { PuzzleScript } from "../protocol";

defineElement((script: PuzzleScript) => new PuzzleView(script));
