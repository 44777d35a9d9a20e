//! A teacher's program that judges others, built once and kept for the whole class.

use std::sync::Arc;

use tempfile::TempDir;

use crate::{Code, Program, Strictness, Toolchains, machine_fault};

/// It has tools of its own, so it outlives any student's program and none of them can read it.
pub struct Tool {
    build: Arc<TempDir>,
    code: Code,
    entries: Vec<String>,
    toolchains: Toolchains,
}

impl Tool {
    /// The error goes on from the program's name: «no compila: …».
    pub fn build(code: Code) -> Result<Self, String> {
        let unusable = |cause: String| format!("no se pudo preparar: {cause}");
        let toolchains = Toolchains::new(Vec::new()).map_err(|it| unusable(it.to_string()))?;
        let built = toolchains.of(code.language).map_err(unusable)?.build(code, Strictness::Strict);
        let built = built.map_err(|error| unusable(machine_fault(&error)))?;
        let Program { build, code, entries, .. } = built.map_err(|refusal| {
            let mut lines = refusal.messages.lines();
            let error = lines.clone().find(|line| line.to_lowercase().contains("error"));
            format!("no compila: {}", error.or(lines.next()).unwrap_or_default().trim())
        })?;
        Ok(Self { build, code, entries, toolchains })
    }

    pub fn program(&self) -> Program<'_> {
        Program {
            toolchain: self.toolchains.of(self.code.language).expect("it was built with them"),
            build: self.build.clone(),
            code: self.code.clone(),
            strictness: Strictness::Strict,
            entries: self.entries.clone(),
            remarks: Vec::new(),
            warnings: Vec::new(),
            inquiry: Default::default(),
        }
    }
}
