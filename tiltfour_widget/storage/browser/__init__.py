"""Saving in a browser, where tabs share a log of transactions in IndexedDB.

Each tab works on a `Replica` in memory. `changes.py` makes an `Entry` of each transaction, and
`BrowserDatabase` appends it to the log and has the replica apply what other tabs have appended.
"""
