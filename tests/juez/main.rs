//! `juez` as its users run it.

#[cfg(unix)]
mod assignment;
#[cfg(feature = "test-judges")]
mod browser;
mod cases;
#[cfg(unix)]
mod classroom;
#[cfg(target_os = "linux")]
mod confinement;
#[cfg(unix)]
mod course;
#[cfg(target_os = "linux")]
mod diagnosis;
#[cfg(unix)]
mod downloads;
mod export;
#[cfg(target_os = "linux")]
mod fairness;
#[cfg(unix)]
mod gradebook;
#[cfg(unix)]
mod grading;
#[cfg(unix)]
mod hand_ins;
#[cfg(feature = "test-judges")]
mod judges;
#[cfg(unix)]
mod keeping;
#[cfg(unix)]
mod lab;
#[cfg(unix)]
mod lateness;
#[cfg(target_os = "linux")]
mod mishaps;
#[cfg(unix)]
mod moodle;
#[cfg(unix)]
mod own;
#[cfg(unix)]
mod packages;
#[cfg(unix)]
mod pages;
#[cfg(unix)]
mod random_term;
#[cfg(unix)]
mod record;
#[cfg(target_os = "linux")]
mod replies;
#[cfg(unix)]
mod search;
mod support;
#[cfg(unix)]
mod term;
#[cfg(feature = "test-judges")]
mod toolchains;
#[cfg(target_os = "linux")]
mod trenches;
mod verify;
#[cfg(unix)]
mod worksheet;
