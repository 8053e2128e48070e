"""The campaign file: finding, reading, locking and writing it.

The top of the file is edited in place. The history is only appended to, and is parsed no further
than somebody reads it.
"""
