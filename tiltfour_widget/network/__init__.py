"""How a friend reaches a game: links, the small server and its guards. It knows no rules."""
