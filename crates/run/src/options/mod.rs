//! Options that are declared once.
//!
//! A field of a struct in [`options!`](crate::options!) gets a `with_` method. Marked `#[flag]`, it is also a flag of
//! the command and a keyword in Python. Both build theirs from [`Options::flags`], with the field's comment as help.
//!
//! ```
//! use linefree_run::options::Options;
//!
//! linefree_run::options! {
//!     /// The choices of a walk.
//!     pub struct WalkOptions {
//!         /// Stop after N steps.
//!         #[flag(value = "N")]
//!         pub max_steps: usize = 100,
//!     }
//! }
//!
//! let mut options = WalkOptions::default().with_max_steps(5);
//! let flag = &WalkOptions::flags()[0];
//! assert_eq!((&*flag.long, &*flag.help, flag.default.as_deref()), ("max-steps", "Stop after N steps", Some("100")));
//! (flag.set)(&mut options, "7".as_ref())?;
//! assert_eq!(options.max_steps, 7);
//! # Ok::<(), linefree_run::Error>(())
//! ```

mod declare;
mod flag;
mod word;

pub use flag::{Flag, Options};
pub use pastey::paste;
pub use word::{Field, Kind, Word, no_such_choice};
