//! The choices of a replay.

use std::path::PathBuf;

use linefree_model::Shard;
use linefree_run::options;

options! {
    /// The choices of a replay.
    pub struct ReplayOptions {
        /// Record the replay's finished work in this file, and skip what it holds already. It is believed, so use
        /// only your own.
        #[flag(value = "FILE")]
        pub checkpoint: Option<PathBuf>,
        /// Replay only part I of M, for `merge`. It needs a checkpoint.
        #[flag(value = "I/M")]
        pub shard: Option<Shard>,
    }
}
