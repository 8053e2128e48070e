"""The campaign file: finding, reading, locking, writing and merging it."""
