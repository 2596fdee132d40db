//! What-if: edits to a run, their history, and how the outcome differs.
