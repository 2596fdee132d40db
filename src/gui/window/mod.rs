//! The window and the presenter.
