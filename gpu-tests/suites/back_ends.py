"""The operations that a back end gets wrong. sweep_back_ends.py checks all the others."""

from back_ends.batches import repaired_batches

BATCHES = repaired_batches()
PROGRAMS = [batch.program for batch in BATCHES]
