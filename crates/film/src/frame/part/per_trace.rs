//! What takes a whole trace to work out, kept for as long as the trace is.

use std::{
    any::Any,
    cell::RefCell,
    rc::Rc,
    sync::{Arc, Weak},
};

use yarnscope_core::trace::Trace;

/// One of each type for a trace.
pub fn per_trace<T: 'static>(trace: &Arc<Trace>, work_out: fn(&Trace) -> T) -> Rc<T> {
    thread_local! {
        static KNOWN: RefCell<Vec<(Weak<Trace>, Rc<dyn Any>)>> = RefCell::default();
    }
    KNOWN.with_borrow_mut(|known| {
        known.retain(|(of, _)| of.strong_count() > 0);
        let mut own = known.iter().filter(|(of, _)| of.as_ptr() == Arc::as_ptr(trace));
        own.find_map(|(_, it)| it.clone().downcast().ok()).unwrap_or_else(|| {
            let new = Rc::new(work_out(trace));
            known.push((Arc::downgrade(trace), new.clone()));
            new
        })
    })
}
