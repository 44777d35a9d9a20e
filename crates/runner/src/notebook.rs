//! The code cells of a Jupyter or Colab notebook.

use serde_json::Value;

use crate::Source;

/// The cells of the notebook at `path` as one script, and the files that its cells write.
pub fn sources(path: &str, text: &str) -> Option<Vec<Source>> {
    let notebook: Value = serde_json::from_str(text).ok()?;
    let (mut sources, mut script) = (Vec::new(), String::new());
    for cell in notebook["cells"].as_array()?.iter().filter(|cell| cell["cell_type"] == "code") {
        let code: String = match &cell["source"] {
            Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
            other => other.as_str().unwrap_or_default().into(),
        };
        let (first_line, rest) = code.trim_start().split_once('\n').unwrap_or_default();
        if let Some(name) = first_line.strip_prefix("%%writefile ") {
            let name = name.trim().rsplit('/').next().unwrap_or_default();
            sources.push(Source::new(format!("{path}/{name}"), rest));
            continue;
        }
        // Lines such as `%time` and `!pip install` are for the notebook, not for Python.
        for line in code.lines().filter(|line| !line.starts_with(['%', '!'])) {
            script.extend([line, "\n"]);
        }
    }
    if !script.trim().is_empty() {
        sources.push(Source::new(path, script));
    }
    Some(sources)
}
