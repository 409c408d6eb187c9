//! Signals. A handler that cannot be installed is no error: the signal then ends the process, only less gracefully.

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

/// The flag that Ctrl-C, SIGTERM or the closing of the terminal raises. One of the first two, a moment later, ends the process.
pub fn interrupt() -> Cancel {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        for signal in [SIGINT, SIGTERM] {
            let _ = flag::register_conditional_shutdown(signal, Exit::Stopped as i32, INSISTING.clone());
            let _ = flag::register(signal, RAISED.clone());
        }
        #[cfg(unix)]
        if !is_ignored(libc::SIGHUP) {
            let _ = flag::register(libc::SIGHUP, RAISED.clone());
        }
    });
    RAISED.clone().into()
}

/// For a command that waits for keys. Once its terminal is gone, that wait would never come back to look at a flag.
pub fn end_with_terminal() {
    #[cfg(unix)]
    let _ = flag::register_conditional_shutdown(libc::SIGHUP, Exit::Stopped as i32, Arc::new(true.into()));
}

/// `nohup` keeps a long count alive by starting it with SIGHUP ignored, which a handler would undo.
#[cfg(unix)]
#[allow(unsafe_code, reason = "no crate offers a safe way to ask")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only writes the present one there.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Turns a limit on file size into an error of the write, like a full disk, instead of sudden death.
pub fn survive_size_limit() {
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}
