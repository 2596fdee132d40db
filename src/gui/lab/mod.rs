//! The laboratory panel: the inspector and the what-if controls.
