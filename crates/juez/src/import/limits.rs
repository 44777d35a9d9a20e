//! A package's limits of time, memory and output.

use std::time::Duration;

use super::draft::Draft;
use super::yaml::amount;

const USUAL_MEGABYTES: f64 = 2048.0;

/// The line of `tarea.toml` with the time that solutions have while they are being timed.
const WHILE_TIMING: &str = "\ntiempo = 60\n";

/// The time where nothing can be timed, and the most that `tarea.toml` takes.
const USUAL_SECONDS: f64 = 2.0;
const MOST_SECONDS: f64 = 600.0;

/// How the format finds the time of a package that states none: that of the slowest accepted
/// solution, times a multiplier, rounded up to a multiple of the resolution.
pub struct Timing {
    multiplier: f64,
    resolution: f64,
}

impl Timing {
    /// The `text` of `tarea.toml` with its time, and a note that says where that came from.
    pub fn settle(&self, text: &str, slowest: Option<Duration>) -> (String, String) {
        let Self { multiplier, resolution } = *self;
        let (seconds, source) = match slowest.map(|time| time.as_secs_f64()) {
            Some(slowest) => {
                let steps = (slowest * multiplier / resolution).ceil().max(1.0);
                let seconds = ((steps * resolution * 1e3).round() / 1e3).min(MOST_SECONDS);
                let source = format!(
                    "{multiplier} veces lo que tarda aquí su solución correcta más lenta \
                     ({slowest:.2} s), redondeado hacia arriba"
                );
                (seconds, source)
            }
            None => (USUAL_SECONDS, "porque no se pudo medir ninguna solución correcta".into()),
        };
        (
            text.replacen(WHILE_TIMING, &format!("\ntiempo = {seconds}\n"), 1),
            format!("el paquete no fija el tiempo; se puso tiempo = {seconds}, {source}"),
        )
    }
}

impl Draft<'_> {
    /// The lines of `tarea.toml` with the time and the memory, and how to find a time that is missing.
    pub fn limits(&mut self) -> Result<(String, Option<Timing>), String> {
        let settings = self.settings;
        if settings.has("limits.code") {
            self.notes.push("el paquete limita el tamaño del código; aquí no se mira".into());
        }
        let output = settings.number("limits.output")?;
        self.keys.extend(output.map(|most| format!("salida = {}", most.ceil())));
        let memory = settings.number("limits.memory")?.unwrap_or(USUAL_MEGABYTES).ceil();
        if let Some(seconds) = self.stated_time()? {
            return Ok((format!("\ntiempo = {seconds}\nmemoria = {memory}\n"), None));
        }
        let (key, usual) = match self.is_legacy {
            true => ("limits.time_multiplier", 5.0),
            false => ("limits.time_multipliers.ac_to_time_limit", 2.0),
        };
        let multiplier = settings.number(key)?.unwrap_or(usual);
        let resolution = settings.number("limits.time_resolution")?.unwrap_or(1.0).max(0.05);
        Ok((format!("{WHILE_TIMING}memoria = {memory}\n"), Some(Timing { multiplier, resolution })))
    }

    /// The first time that its files state. Any other that differs is named.
    fn stated_time(&mut self) -> Result<Option<f64>, String> {
        let in_yaml = self.settings.number("limits.time_limit")?;
        let mut stated = Vec::from_iter(in_yaml.map(|seconds| ("problem.yaml", seconds)));
        for (file, text) in [
            ("domjudge-problem.ini", self.domjudge("timelimit")?),
            (".timelimit", self.package.text_if_any(".timelimit")?),
        ] {
            let illegible = || format!("en «{file}», el tiempo no es un número");
            if let Some(text) = text {
                stated.push((file, amount(&text).ok_or_else(illegible)?));
            }
        }
        let Some(&(first, seconds)) = stated.first() else { return Ok(None) };
        for (file, other) in stated.into_iter().filter(|(_, other)| *other != seconds) {
            self.notes.push(format!(
                "{first} da {seconds} s por caso, y {file} da {other} s; se puso tiempo = {seconds}"
            ));
        }
        Ok(Some(seconds))
    }
}

#[test]
fn a_time_is_rounded_up_to_the_resolution() {
    for (multiplier, resolution, milliseconds, line) in [
        (5.0, 1.0, 0, "tiempo = 1"),
        (5.0, 1.0, 410, "tiempo = 3"),
        (2.0, 0.1, 120, "tiempo = 0.3"),
        (20.0, 1.0, 59_000, "tiempo = 600"),
    ] {
        let slowest = Some(Duration::from_millis(milliseconds));
        assert_eq!(Timing { multiplier, resolution }.settle(WHILE_TIMING, slowest).0.trim(), line);
    }
}
