//! The grades as a spreadsheet: RFC 4180, with the byte order mark that tells Excel it is UTF-8.

use board_cli::printable;

use super::Class;
use crate::verdict::Verdict;

const COLUMNS: &str = "clave,archivo,puntos,tiempo_ms,lenguaje,observaciones,pagina";

pub fn spreadsheet(class: &Class) -> String {
    let verdicts = Verdict::ALL.map(|verdict| verdict.name().to_lowercase()).join(",");
    let mut csv = format!("\u{feff}{COLUMNS},{verdicts}\r\n");
    for grade in class.grades {
        let (submission, points) = (grade.submission, grade.points());
        let fields = [
            submission.key.clone(),
            text(&submission.name),
            points.map(|points| points.to_string()).unwrap_or_default(),
            points.map(|_| grade.milliseconds().to_string()).unwrap_or_default(),
            submission.language.name().into(),
            text(&grade.remarks.join(". ")),
            format!("{}/{}", super::folder::PAGES, submission.page),
        ];
        let counts = Verdict::ALL.map(|verdict| grade.count(verdict).to_string());
        csv += &format!("{},{}\r\n", fields.join(","), counts.join(","));
    }
    csv
}

/// A field that no spreadsheet takes for a formula, even one that splits rows at semicolons.
fn text(text: &str) -> String {
    let defuse = |part: &str| {
        let is_formula = part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        if is_formula { format!("'{part}") } else { part.to_owned() }
    };
    let parts: Vec<String> = printable(text).split(';').map(defuse).collect();
    format!("\"{}\"", parts.join(";").replace('"', "\"\""))
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_stays_text() {
        assert_eq!(super::text("a-b, \"ñ\"\n"), r#""a-b, ""ñ""\n""#);
        assert_eq!(super::text("=1+1; @x;y"), r#""'=1+1;' @x;y""#);
    }
}
