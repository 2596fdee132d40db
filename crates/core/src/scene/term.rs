//! The names of the user limit's terms, which `policy` works out and a scene can point at.

use serde::{Deserialize, Serialize};

/// The article's formula has the same terms but for `Capacity`'s floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Term {
    Capacity,
    Current,
    Share,
    Cap,
    Base,
    Limit,
}
