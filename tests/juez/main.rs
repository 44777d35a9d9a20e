//! `juez` as its users run it.

mod cases;
#[cfg(target_os = "linux")]
mod confinement;
mod export;
#[cfg(unix)]
mod grading;
#[cfg(feature = "test-judges")]
mod judges;
#[cfg(unix)]
mod lab;
#[cfg(target_os = "linux")]
mod mishaps;
mod support;
#[cfg(target_os = "linux")]
mod trenches;
mod verify;
