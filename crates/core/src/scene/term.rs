//! The names of the user limit's terms, which `policy` works out and a scene can point at.

use serde::{Deserialize, Serialize};

/// The article's formula has the same terms but for `Capacity`'s floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Term {
    Capacity,
    Current,
    /// What a weight of 1 gets of the cut, before the floor.
    Piece,
    Share,
    Cap,
    Base,
    Limit,
}
