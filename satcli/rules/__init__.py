"""The games themselves. Pure: no I/O, no clock and no randomness but the seed given."""
