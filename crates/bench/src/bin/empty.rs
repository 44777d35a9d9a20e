//! A program that does nothing, built and linked as ours are: the least that a process can take.

#![forbid(unsafe_code)]

fn main() {}
