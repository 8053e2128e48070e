"""Sheets and records, without I/O.

An action takes the state and a request and returns a record. The record lists its changes, and
`State.after` applies them. Undo, verify and merge know only about changes.
"""
