"""Why a move is good or bad, and what a person's own games can teach."""
