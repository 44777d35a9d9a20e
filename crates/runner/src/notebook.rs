//! Jupyter and Colab notebooks.
//!
//! The code cells become one text, as they were written, which is shown and compared as any source
//! is. Only Python can tell which of its lines are Python, so `juez_notebook.py` runs it.

use serde_json::Value;

use crate::Source;
use crate::project::{Project, file_name};

/// The cells of the notebook at `path` as one text, and the files that its cells write.
pub fn sources(path: &str, text: &str) -> Option<Vec<Source>> {
    let notebook: Value = serde_json::from_str(text).ok()?;
    let (mut sources, mut script, mut has_code) = (Vec::new(), String::new(), false);
    let cells = (1..).zip(notebook["cells"].as_array()?);
    for (number, cell) in cells.filter(|(_, cell)| cell["cell_type"] == "code") {
        let code: String = match &cell["source"] {
            Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
            other => other.as_str().unwrap_or_default().into(),
        };
        let (first_line, rest) = code.trim_start().split_once('\n').unwrap_or_default();
        if let Some(name) = first_line.strip_prefix("%%writefile ") {
            sources.push(Source::new(format!("{path}/{}", file_name(name.trim())), rest));
            continue;
        }
        script += &format!("# %% celda {number}\n");
        for line in code.lines() {
            has_code |= !line.trim().is_empty() && !line.starts_with(['%', '!']);
            script.extend([line, "\n"]);
        }
    }
    if has_code {
        sources.push(Source::new(path, script));
    }
    Some(sources)
}

/// Whether the source at this `path` of a build came from a notebook.
pub(crate) fn is_notebook(path: &str) -> bool {
    path.to_lowercase().ends_with(".ipynb.py")
}

/// Makes `project`, whose main file is a notebook's, run it cell by cell.
pub(crate) fn adapt(project: &mut Project) {
    let cells = project.entries[0].clone();
    let runner =
        project.add("juez_notebook.py", include_str!("../assets/support/juez_notebook.py"));
    let entry = format!("{cells}.run");
    let start = "import juez_notebook\njuez_notebook.run(__file__.removesuffix('.run'))\n";
    project.files.push(Source::new(&entry, start));
    project.entries = vec![entry];
    project.check = ["-I", "-S", "-Xutf8", &runner, &cells].map(String::from).into();
}
