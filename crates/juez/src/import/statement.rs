//! A package's statement and title. All its languages are kept, and one is chosen for the page.

use runner::kinds;

use super::draft::{Draft, string};
use super::package::join;

const FOLDER: &str = "enunciado";
const LANGUAGES: [&str; 2] = ["es", "en"];

/// The kinds of statement, from the one that a student reads most easily.
const KINDS: [&str; 5] = ["md", "pdf", "html", "txt", "tex"];

/// Where a statement asks for the samples, which our page shows after it.
const PLACEHOLDERS: [&str; 2] = ["{{nextsample}}", "{{remainingsamples}}"];

impl Draft<'_> {
    /// Copies the statement and what goes with it, and gives the problem's title.
    pub fn statement(&mut self) -> Result<String, String> {
        let package = self.package;
        let folder = if package.has("statement") { "statement" } else { "problem_statement" };
        let mut paths = package.files_under(folder)?;
        // DOMjudge keeps its own at the top.
        for name in KINDS.map(|kind| format!("problem.{kind}")) {
            if package.has(&name) && !package.has(&join(folder, &name)) {
                paths.push(name);
            }
        }
        let mut statements = Vec::new();
        for path in paths {
            let name = path.strip_prefix(&join(folder, "")).unwrap_or(&path);
            let place = join(FOLDER, name);
            if let Err(cause) = package.file(&path) {
                self.notes.push(format!("no se copió parte del enunciado: {cause}"));
                continue;
            }
            let rank = rank(name);
            if rank.is_some() && kinds::extension(name) == "md" {
                let mut text = package.text(&path)?;
                for placeholder in PLACEHOLDERS {
                    text = text.replace(placeholder, "");
                }
                self.files.push((place.clone().into(), Box::new(text.into_bytes())));
            } else {
                self.copy(&path, &place)?;
            }
            statements.extend(rank.map(|rank| (rank, place, path)));
        }
        statements.sort();
        self.keys.extend(
            statements.first().map(|(_, place, _)| format!("enunciado = {}", string(place))),
        );
        if package.has("attachments") {
            self.copy_all("attachments", &join(FOLDER, "adjuntos"))?;
            self.notes.push(format!("reparta también lo que hay en {FOLDER}/adjuntos"));
        }

        let mut keys = vec!["name".to_owned()];
        let named_in =
            LANGUAGES.map(String::from).into_iter().chain(self.settings.keys(Some("name")));
        keys.extend(named_in.map(|language| format!("name.{language}")));
        let declared =
            keys.iter().find_map(|key| self.settings.text(key)).or(self.domjudge("name")?);
        let in_latex =
            || statements.iter().find_map(|(_, _, path)| latex_title(&package.text(path).ok()?));
        Ok(declared
            .or_else(in_latex)
            .filter(|it| !it.trim().is_empty())
            .unwrap_or(package.name.clone()))
    }
}

/// How good a statement the file called `name` is, if it is one. The least is the best.
fn rank(name: &str) -> Option<(usize, usize)> {
    let rest = name.strip_prefix("problem.")?;
    let (language, kind) = rest.rsplit_once('.').unwrap_or(("en", rest));
    let language = LANGUAGES.iter().position(|known| language.split('-').next() == Some(known));
    Some((language.unwrap_or(LANGUAGES.len()), KINDS.iter().position(|known| *known == kind)?))
}

fn latex_title(text: &str) -> Option<String> {
    let plain = text.split_once("plainproblemname:").and_then(|(_, rest)| rest.lines().next());
    let marked_up = || Some(text.split_once("\\problemname{")?.1.split_once('}')?.0);
    plain.or_else(marked_up).filter(|title| !title.contains('\\')).map(|title| title.trim().into())
}
