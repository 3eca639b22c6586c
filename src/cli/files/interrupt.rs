//! Signals end the command at once, unless that would leave a temporary file behind.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use signal_hook::{consts, flag, low_level};

/// A hang-up is left alone, because catching it would undo `nohup`.
const DEFERRED: &[i32] = &[
    consts::SIGINT,
    consts::SIGTERM,
    #[cfg(unix)]
    consts::SIGXFSZ,
];

struct State {
    /// The signal that has come, or 0.
    received: Arc<AtomicUsize>,
    /// Whether `deferrals` is 0, in a form that a signal handler can read.
    is_idle: Arc<AtomicBool>,
    deferrals: Mutex<usize>,
}

static STATE: LazyLock<State> = LazyLock::new(|| {
    let state = State { received: Arc::default(), is_idle: Arc::new(true.into()), deferrals: Mutex::new(0) };
    for &signal in DEFERRED {
        // In this order, so that a deferral that begins during the handler sees the signal.
        _ = flag::register_usize(signal, Arc::clone(&state.received), signal as usize);
        _ = flag::register_conditional_default(signal, Arc::clone(&state.is_idle));
    }
    state
});

/// While any of these lives, a signal waits. The last to go obeys it.
pub struct Deferral(());

impl Deferral {
    pub fn begin() -> Self {
        let mut deferrals = STATE.deferrals.lock().unwrap_or_else(PoisonError::into_inner);
        *deferrals += 1;
        STATE.is_idle.store(false, SeqCst);
        Self(())
    }

    pub fn is_interrupted(&self) -> bool {
        STATE.received.load(SeqCst) != 0
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        let mut deferrals = STATE.deferrals.lock().unwrap_or_else(PoisonError::into_inner);
        *deferrals -= 1;
        STATE.is_idle.store(*deferrals == 0, SeqCst);
        if *deferrals == 0 && self.is_interrupted() {
            _ = low_level::emulate_default_handler(STATE.received.load(SeqCst) as i32);
        }
    }
}
