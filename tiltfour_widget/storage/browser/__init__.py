"""Saving under Pyodide: a database in memory, and a log of its changes that all tabs share."""
