//! The program as its users meet it. These are one binary, so that linking is paid once.

#[cfg(target_os = "linux")]
mod desktop;
#[cfg(target_os = "linux")]
mod lab;
mod operators;
mod promises;
mod publish;
mod scheduler;
mod stories;
mod video;
#[cfg(target_os = "linux")]
mod window;
