//! Python: imports, and the libraries that a student may fairly expect to find.

use std::path::{Path, PathBuf};

use super::project::{Installation, Links, OURS, Project, Strictness, ask, stem, tool_folders};
use crate::lexer::{Token, statements, tokens};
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

/// The words of the statements of `source` that import something.
fn imported(source: &Source) -> Vec<&str> {
    let tokens = tokens("Python", &source.text);
    let mut imports = statements(&tokens);
    imports.retain(|statement| statement.iter().any(|token| token.text == "import"));
    imports.concat().iter().filter(|token| token.is_word()).map(|token| token.text).collect()
}

/// Whether a `statement` of `text` does something when its file is run, as a definition or a
/// constant does not.
fn is_action(text: &str, statement: &[Token]) -> bool {
    let is_at_the_margin = !text[..statement[0].start].ends_with([' ', '\t']);
    let after_a_name = statement.iter().skip(1).step_by(2).find(|token| token.text != ".");
    let is_call = statement[0].is_word() && after_a_name.is_some_and(|token| token.text == "(");
    let is_control = ["if", "for", "while", "try", "with"].contains(&statement[0].text);
    is_at_the_margin && (is_call || is_control)
}

pub fn links(source: &Source) -> Links {
    let module = stem(source.path.trim_end_matches("/__init__.py"));
    let is_packaging = module == "setup" || source.path.ends_with("__init__.py");
    let tokens = tokens("Python", &source.text);
    let acts = statements(&tokens).iter().any(|statement| is_action(&source.text, statement));
    Links {
        is_entry: notebook::is_notebook(&source.path) || (acts && !is_packaging),
        provides: vec![module.into()],
        needs: imported(source).into_iter().map(String::from).collect(),
    }
}

/// Whether `source` tells Python that it is in an encoding other than UTF-8.
fn declares_old_encoding(source: &Source) -> bool {
    let declares = |line: &str| line.starts_with('#') && line.contains("coding");
    source.text.lines().take(2).any(|line| declares(line) && !line.to_lowercase().contains("utf"))
}

pub fn project(sources: &[Source], strictness: Strictness) -> Project {
    let mut project = Project::of(sources);
    for file in &mut project.files {
        file.is_windows_1252 &= declares_old_encoding(file);
    }
    if !strictness.is_lenient() {
        return project;
    }
    if notebook::is_notebook(&sources[0].path) {
        notebook::adapt(&mut project);
    } else {
        drop_notebook_commands(&mut project);
    }
    let imports = Vec::from_iter(sources.iter().flat_map(imported));
    // Python runs this module before the program.
    let mut prelude = String::new();
    // These come first: `subprocess` must be loaded by the stand-in for `msvcrt`.
    for (module, stand_in) in WINDOWS_MODULES.into_iter().filter(|it| imports.contains(&it.0)) {
        project.add(&format!("{module}.py"), stand_in);
        prelude += &format!("import {module}\n");
        project.remarks.push(format!("se imitó {module}, que es de Windows"));
    }
    // It is compiled with the program, or else each run would spend its own time on that.
    let console = project.add("juez_console.py", include_str!("../assets/support/juez_console.py"));
    project.compiled.push(console);
    prelude += "import juez_console\n";
    // To load it would slow down every program that does not.
    if imports.contains(&"subprocess") {
        prelude += "juez_console.skip_subprocesses()\n";
    }
    if sources.iter().any(|it| tokens("Python", &it.text).iter().any(|it| it.text == "sleep")) {
        project.remarks.push("se omitieron sus esperas (sleep)".into());
    }
    // A folder that the program adds to `sys.path` is one of the build's, and not of the run's.
    for (folder, _) in sources.iter().filter_map(|source| source.path.rsplit_once('/')) {
        prelude +=
            &format!("import sys\nsys.path.append(__file__.rsplit('/', 2)[0] + '/{folder}')\n");
    }
    project.add("sitecustomize.py", prelude);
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
        environment: environment.map(|(name, value)| (name, value.into())).into(),
        flags: Vec::new(),
        version: (*version).into(),
        absent: absent.iter().map(|&name| name.into()).collect(),
    })
}
