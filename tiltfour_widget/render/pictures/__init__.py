"""Still pictures of a board, and what can be drawn over one."""
