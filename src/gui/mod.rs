//! Everything that needs the renderer.

pub mod lab;
pub mod record;
pub mod stage;
pub mod window;
