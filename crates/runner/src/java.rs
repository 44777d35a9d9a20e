//! Java ties a file's name to its public class, and needs to be told which class to run. Students
//! name the file as the assignment says, and the class as they like.

use std::path::Path;

use super::project::{Installation, Links, OURS, Project, Strictness, ask, stem};
use crate::Source;
use crate::lexer::{begins_with, tokens};

/// The first version that knows every flag in the table of languages.
const OLDEST_JDK: u32 = 9;

/// What is written, what it becomes when we are lenient, and the remark.
const ADAPTATIONS: [(&str, &str, &str); 3] = [
    ("Thread.sleep(", "Thread.sleep(0 * ", "se omitieron sus esperas (sleep)"),
    ("ProcessBuilder(\"cmd\"", "ProcessBuilder(\"true\"", "se omitieron sus órdenes de Windows"),
    (".exec(\"cls", ".exec(\"true cls", "se omitieron sus órdenes de Windows"),
];

/// What one file declares.
#[derive(Debug, Default, PartialEq)]
pub struct Declarations {
    /// The line that names its package, if it has one.
    pub package: String,
    /// The types at the top level.
    pub types: Vec<String>,
    /// The public one among them, whose name the file must bear.
    public: Option<String>,
    /// The full name of each class that has a `main`: those at the top level first, in order.
    mains: Vec<String>,
}

pub fn declarations(source: &str) -> Declarations {
    let tokens = tokens("Java", source);
    let (mut found, mut package) = (Declarations::default(), String::new());
    // The types that enclose the present token, outermost first.
    let mut enclosing: Vec<&str> = Vec::new();
    let mut is_public = false;
    for (index, token) in tokens.iter().enumerate() {
        let rest = &tokens[index..];
        let name = rest.get(1).filter(|next| next.is_word()).map(|next| next.text);
        match (token.text, name) {
            ("package", Some(_)) if index == 0 => {
                let words = rest[1..].iter().map(|token| token.text);
                package = words.take_while(|&word| word != ";").collect();
                found.package = format!("package {package}; ");
                package.push('.');
            }
            ("public", _) if token.depth == 0 => is_public = true,
            ("class" | "enum" | "interface" | "record", Some(name))
                if token.depth == enclosing.len() =>
            {
                enclosing.push(name);
                if token.depth == 0 {
                    found.types.push(name.into());
                    // A name too long for a file is left for the compiler to complain of.
                    if is_public && found.public.is_none() && name.len() < 200 {
                        found.public = Some(name.into());
                    }
                    is_public = false;
                }
            }
            ("}", _) => enclosing.truncate(token.depth),
            _ if begins_with(rest, &["void", "main", "("]) && !enclosing.is_empty() => {
                found.mains.push(format!("{package}{}", enclosing.join("$")));
            }
            _ => {}
        }
    }
    found.mains.dedup();
    found.mains.sort_by_key(|name| name.contains('$'));
    found
}

pub fn links(source: &Source) -> Links {
    let Declarations { types, mains, .. } = declarations(&source.text);
    let words = tokens("Java", &source.text).into_iter().filter(|token| token.is_word());
    let needs = words.map(|token| token.text.to_owned()).collect();
    Links { is_entry: !mains.is_empty(), provides: types, needs }
}

pub fn project(sources: &[Source], strictness: Strictness) -> Project {
    let (mut project, main_package) = (Project::default(), declarations(&sources[0].text).package);
    for (index, source) in sources.iter().enumerate() {
        let Declarations { package, public, mains, .. } = declarations(&source.text);
        let name = public.as_deref().unwrap_or(stem(&source.path));
        let mut path = format!("{name}.java");
        if project.compiled.contains(&path) {
            path = format!("{OURS}/{index}/{path}");
        }
        project.compiled.push(path.clone());
        let mut text = source.text.clone();
        // A package cannot see the classes that are in none, as those that a teacher supplies.
        if package.is_empty() {
            text.insert_str(0, &main_package);
        }
        for (written, adapted, remark) in ADAPTATIONS {
            if strictness.is_lenient() && text.contains(written) {
                text = text.replace(written, adapted);
                project.remarks.push(remark.into());
            }
        }
        project.files.push(Source::new(path, text));
        if index == 0 {
            project.entries = mains;
        }
    }
    project.remarks.sort();
    project.remarks.dedup();
    project
}

pub fn locate(launcher: &Path) -> Result<Installation, String> {
    let arguments = ["-J-XshowSettings:properties", "-J-XX:TieredStopAtLevel=1", "-version"];
    let settings = ask(launcher, &arguments)?;
    let setting = |name: &str| {
        let line = settings.lines().find_map(|line| line.trim().strip_prefix(name));
        line.and_then(|line| line.strip_prefix(" = ")).ok_or("no dice dónde está")
    };
    // Up to JDK 8, versions are written 1.N.
    let version = setting("java.specification.version")?.trim_start_matches("1.");
    if version.parse().is_ok_and(|version: u32| version < OLDEST_JDK) {
        return Err(format!(
            "es del JDK {version}, que no es compatible; instale el JDK {OLDEST_JDK} o uno posterior"
        ));
    }
    let home = Path::new(setting("java.home")?);
    Ok(Installation {
        compiler: home.join("bin/javac"),
        folders: vec![home.into()],
        version: setting("java.version")?.into(),
        ..Installation::default()
    })
}

#[cfg(test)]
mod tests {
    use super::declarations;

    #[test]
    fn only_a_public_type_at_the_top_names_the_file() {
        let public = |source| declarations(source).public;
        assert_eq!(public("package a;\npublic final class Año{}").unwrap(), "Año");
        assert_eq!(public("class A { public static class B {} }"), None);
        let decoys = r#"// public class A
            /* public class B \*/ class C { char c = '{'; String s = "\"{ñ"; } public class D {}"#;
        assert_eq!(public(decoys).unwrap(), "D");
        assert_eq!(public("\"\\"), None);
    }

    #[test]
    fn the_classes_with_a_main_come_in_the_order_of_the_file() {
        let source = "package a.b; class N { Main main; static class In { void main() {} } }
            class Z { void f() { Z.class.getName(); } static void main(String[] a) {} }
            class A { static void main(String[] a) {} }";
        assert_eq!(declarations(source).mains, ["a.b.Z", "a.b.A", "a.b.N$In"]);
    }
}
