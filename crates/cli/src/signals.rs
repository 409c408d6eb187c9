//! Signals. A handler that cannot be installed is no error: the signal then ends the process, only less gracefully.
//!
//! SIGHUP is left alone, so that `nohup` keeps a long count alive.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, Once};
use std::thread;
use std::time::Duration;

use linefree::{Cancel, Result};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::exit::Exit;
use crate::ticker;

/// Tools such as `timeout` send their signal twice, which must not count as the user insisting.
const PATIENCE: Duration = Duration::from_secs(1);

static RAISED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static INSISTING: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Starts the clock between a first signal and a second. It has its own thread, since the ticker may wait for a full pipe.
pub fn watch() -> Result<()> {
    static STARTED: Once = Once::new();
    ticker::on_own_thread(&STARTED, || {
        if RAISED.load(Ordering::Relaxed) {
            thread::sleep(PATIENCE);
            INSISTING.store(true, Ordering::Relaxed);
        }
    })
}

/// The flag that Ctrl-C or SIGTERM raises. Another of them, a moment later, ends the process.
pub fn interrupt() -> Cancel {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        for signal in [SIGINT, SIGTERM] {
            let _ = flag::register_conditional_shutdown(signal, Exit::Stopped as i32, INSISTING.clone());
            let _ = flag::register(signal, RAISED.clone());
        }
    });
    RAISED.clone().into()
}

/// Turns a limit on file size into an error of the write, like a full disk, instead of sudden death.
pub fn survive_size_limit() {
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}
