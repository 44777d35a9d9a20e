//! Runs on Unix. What differs between Linux and the others is in `system`.

mod faults;
mod group;
mod interrupt;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod other;
mod resources;
mod session;
mod start;
mod streams;
mod terminal;
mod usage;
mod watch;

pub use faults::free_space;
pub use interrupt::{check_interrupt, interruption};
#[cfg(target_os = "linux")]
use linux as system;
#[cfg(not(target_os = "linux"))]
use other as system;
pub use resources::inherited_limit;
pub use session::Session;
pub use start::{Sandbox, set_up};
pub use system::gaps;
