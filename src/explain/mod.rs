//! Why an app waits, and the smallest change that lets it move.
