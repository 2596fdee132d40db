//! `still` and `record`, checked by decoding the files that they write.

mod failures;
mod handouts;
mod keeping;
mod pictures;
mod references;
mod studio;
mod videos;
#[cfg(unix)]
mod voices;
