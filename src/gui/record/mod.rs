//! Stills, videos and hand-outs.
