//! Python: imports, and the libraries that a student may fairly expect to find.

use std::path::{Path, PathBuf};

use super::project::{Installation, Links, OURS, Project, Strictness, ask, stem, tool_folders};
use crate::{Source, notebook};

/// If one of these is missing, the machine is at fault. Any other name is taken as misspelt.
const COMMON_LIBRARIES: &str = "numpy matplotlib pandas scipy sympy networkx numba sklearn seaborn \
    plotly PIL cv2 pygame colorama termcolor rich tabulate prettytable tqdm IPython ipywidgets \
    ortools pulp constraint z3 pysat sortedcontainers more_itertools pytest requests psutil \
    keyboard pyfiglet emoji tkinter _tkinter _curses google";

/// Prints the interpreter, its two prefixes, the user's base and library, its version, and which
/// of the libraries in its first argument it lacks.
const DESCRIBE: &str = "import importlib.util, site, sys
lacks = [name for name in sys.argv[1].split() if not importlib.util.find_spec(name)]
user = [site.USER_BASE, site.USER_SITE] if site.ENABLE_USER_SITE else ['', '']
print(sys.executable, sys.prefix, sys.base_prefix, *user, sys.hexversion, *lacks, sep='\\n')";

/// Modules that only Windows has, each with its stand-in.
const WINDOWS_MODULES: [(&str, &str); 2] = [
    ("msvcrt", include_str!("../assets/windows/msvcrt.py")),
    ("winsound", include_str!("../assets/windows/winsound.py")),
];

/// The words of the lines of `text` that import something.
fn imported(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for statement in text.split(['\n', ';']).map(str::trim) {
        if statement.starts_with("import ") || statement.starts_with("from ") {
            words.extend(statement.split(|c: char| !c.is_alphanumeric() && c != '_'));
        }
    }
    words
}

/// Whether `line` does something when its file is run, as a definition or a constant does not.
fn is_action(line: &str) -> bool {
    let end = line.find(|c: char| !c.is_alphanumeric() && !"_.".contains(c)).unwrap_or(line.len());
    let (word, rest) = line.split_at(end);
    let is_call = !word.is_empty() && rest.starts_with('(');
    is_call || ["if", "for", "while", "try", "with"].contains(&word)
}

pub fn links(source: &Source) -> Links {
    let module = stem(source.path.trim_end_matches("/__init__.py"));
    let is_packaging = module == "setup" || source.path.ends_with("__init__.py");
    Links {
        is_entry: notebook::is_notebook(&source.path)
            || (!is_packaging && source.text.lines().any(is_action)),
        stands_alone: false,
        provides: vec![module.into()],
        needs: imported(&source.text).into_iter().map(String::from).collect(),
    }
}

/// Whether `source` tells Python that it is in an encoding other than UTF-8.
fn declares_old_encoding(source: &Source) -> bool {
    let declares = |line: &str| line.starts_with('#') && line.contains("coding");
    source.text.lines().take(2).any(|line| declares(line) && !line.to_lowercase().contains("utf"))
}

pub fn project(sources: &[Source], strictness: Strictness) -> Project {
    let mut project = Project::of(sources);
    for (file, source) in project.files.iter_mut().zip(sources) {
        file.is_windows_1252 = source.is_windows_1252 && declares_old_encoding(source);
    }
    if strictness == Strictness::Strict {
        return project;
    }
    if notebook::is_notebook(&sources[0].path) {
        notebook::adapt(&mut project);
    } else {
        drop_notebook_commands(&mut project);
    }
    let mentions = |word: &str| sources.iter().any(|source| source.text.contains(word));
    // Python runs this module before the program.
    let mut prelude = String::new();
    // These come first: `subprocess` must be loaded by the stand-in for `msvcrt`.
    for (module, stand_in) in WINDOWS_MODULES {
        if sources.iter().any(|source| imported(&source.text).contains(&module)) {
            project.add(&format!("{module}.py"), stand_in);
            prelude += &format!("import {module}\n");
            project.remarks.push(format!("se imitó {module}, que es de Windows"));
        }
    }
    if mentions("sleep(") {
        prelude += "import time\ntime.sleep = lambda seconds: None\n";
        project.remarks.push("se omitieron sus esperas (sleep)".into());
    }
    if ["system", "subprocess", "open", "read_", "txt"].into_iter().any(mentions) {
        project.add("juez_console.py", include_str!("../assets/support/juez_console.py"));
        prelude += "import juez_console\n";
    }
    if mentions("subprocess") {
        prelude += "juez_console.skip_subprocesses()\n";
    }
    // A folder that the program adds to `sys.path` is one of the build's, and not of the run's.
    for (folder, _) in sources.iter().filter_map(|source| source.path.rsplit_once('/')) {
        prelude +=
            &format!("import sys\nsys.path.append(__file__.rsplit('/', 2)[0] + '/{folder}')\n");
    }
    if !prelude.is_empty() {
        project.add("sitecustomize.py", prelude);
    }
    project
}

/// Colab leaves its own commands in the scripts that it exports.
fn drop_notebook_commands(project: &mut Project) {
    for command in ["!pip ", "%matplotlib", "%%time"] {
        let text = format!("\n{}", project.files[0].text);
        if text.contains(&format!("\n{command}")) {
            project.files[0].text = text.replace(&format!("\n{command}"), "\n#")[1..].into();
            project.remarks.push(format!("se omitió {}, que es de un cuaderno", command.trim()));
        }
    }
}

pub fn locate(launcher: &Path) -> Result<Installation, String> {
    let answer = ask(launcher, &["-E", "-Xutf8", "-c", DESCRIBE, COMMON_LIBRARIES])?;
    let lines: Vec<&str> = answer.lines().collect();
    let [compiler, prefix, base, user_base, user_library, version, absent @ ..] = &lines[..] else {
        return Err("no dice dónde está".into());
    };
    let mut folders = [tool_folders(prefix.as_ref()), tool_folders(base.as_ref())].concat();
    folders.push(PathBuf::from(user_library));
    let environment = [
        ("PYTHONUSERBASE", *user_base),
        ("PYTHONPATH", &format!("{{build}}/{OURS}:{{build}}")),
        // The order of a set of strings, and so the answer, would change from run to run.
        ("PYTHONHASHSEED", "0"),
        // NumPy's threads would spin, and Matplotlib would look for a screen.
        ("OPENBLAS_NUM_THREADS", "1"),
        ("OMP_NUM_THREADS", "1"),
        ("MPLBACKEND", "agg"),
    ];
    Ok(Installation {
        compiler: compiler.into(),
        folders,
        environment: environment.iter().map(|(name, value)| (name.into(), value.into())).collect(),
        version: (*version).into(),
        absent: absent.iter().map(|&name| name.into()).collect(),
    })
}

pub fn lack(installation: &Installation, stderr: &str) -> Option<String> {
    for library in &installation.absent {
        if stderr.contains(&format!("ModuleNotFoundError: No module named '{library}'")) {
            return Some(format!("no está instalada la biblioteca {library} de Python"));
        }
    }
    if stderr.contains("_tkinter.TclError: no display name") {
        return Some("el programa abre una ventana, y aquí no hay pantalla".into());
    }
    if stderr.contains("ImportError: IPython.display.") {
        return Some("el cuaderno dibuja con IPython.display, y aquí no hay navegador".into());
    }
    if stderr.contains("module 'ctypes' has no attribute 'windll'") {
        return Some("el programa llama a Windows, con ctypes.windll".into());
    }
    if stderr.contains("_multiprocessing.SemLock(") {
        return Some("multiprocessing no funciona dentro del aislamiento".into());
    }
    None
}
