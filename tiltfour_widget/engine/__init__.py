"""The searches. A `solve` goes through `api`, `engine`, `search.exact` and `search.workers`."""
