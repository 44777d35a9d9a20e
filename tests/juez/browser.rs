//! The teacher's pages in Chromium, which must be on `PATH`. It is driven through its DevTools
//! pipe, so keys are real key presses and each page's own policy is in force.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::MetadataExt;
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::classroom::{lazy, prints};
use crate::pages::desk;
use crate::support::{Desk, LEGAL};

struct Browser {
    chromium: Child,
    replies: BufReader<ChildStdout>,
    /// The id of the last command, and that of the tab's session.
    sent: u64,
    session: Value,
    has_arrived: bool,
}

impl Browser {
    fn start(desk: &Desk) -> Self {
        let flags = "--headless --disable-gpu --no-first-run --disable-background-networking \
                     --disable-component-update --disable-features=BackForwardCache \
                     --user-data-dir=profile --remote-debugging-pipe";
        // Chromium refuses to run as root with its own sandbox.
        let sandbox =
            if desk.path("").metadata().unwrap().uid() == 0 { "--no-sandbox" } else { "" };
        let mut shell = desk.command("sh", "-c");
        shell.arg(format!("exec chromium {flags} {sandbox} 3<&0 4>&1 >/dev/null 2>&1"));
        let mut chromium = shell.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(chromium.stdout.take().unwrap());
        let mut browser =
            Self { chromium, replies, sent: 0, session: Value::Null, has_arrived: false };
        let tab = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let attach = json!({ "targetId": tab["targetId"], "flatten": true });
        browser.session = browser.call("Target.attachToTarget", attach)["sessionId"].take();
        browser.call("Page.enable", json!({}));
        browser
    }

    fn receive(&mut self) -> Value {
        let mut bytes = Vec::new();
        self.replies.read_until(0, &mut bytes).unwrap();
        assert_eq!(bytes.pop(), Some(0), "chromium is missing, or has stopped");
        let message: Value = serde_json::from_slice(&bytes).unwrap();
        // Only the tab itself counts, and not its first, blank page.
        self.has_arrived |= message["method"] == "Page.frameNavigated"
            && message["params"]["frame"]["parentId"].is_null()
            && message["params"]["frame"]["url"] != "about:blank";
        message
    }

    fn call(&mut self, method: &str, params: Value) -> Value {
        self.sent += 1;
        let mut command = json!({ "id": self.sent, "method": method, "params": params });
        if !self.session.is_null() {
            command["sessionId"] = self.session.clone();
        }
        write!(self.chromium.stdin.as_ref().unwrap(), "{command}\0").unwrap();
        loop {
            let mut reply = self.receive();
            if reply["id"] == self.sent {
                assert!(reply["error"].is_null(), "{reply}");
                return reply["result"].take();
            }
        }
    }

    fn value(&mut self, expression: &str) -> Value {
        let params =
            json!({ "expression": expression, "returnByValue": true, "awaitPromise": true });
        let mut reply = self.call("Runtime.evaluate", params);
        assert!(reply["exceptionDetails"].is_null(), "{reply}");
        reply["result"]["value"].take()
    }

    /// Does `action`, waits for the page that it leads to, and gives its title.
    fn follow(&mut self, action: impl FnOnce(&mut Self)) -> Value {
        self.has_arrived = false;
        action(self);
        while !self.has_arrived {
            self.receive();
        }
        self.value(
            "new Promise(done => document.readyState === 'complete' ? done() : \
             addEventListener('pageshow', done)).then(() => document.title)",
        )
    }

    fn open(&mut self, address: &str) -> Value {
        self.follow(|browser| drop(browser.call("Page.navigate", json!({ "url": address }))))
    }

    fn press(&mut self, key: &str) {
        self.call("Input.dispatchKeyEvent", json!({ "type": "keyDown", "key": key }));
    }

    /// The pages of the students that the report's first table shows, in order.
    fn rows(&mut self) -> Value {
        self.value(
            "[...document.querySelector('tbody').rows].filter(row => row.checkVisibility())
             .map(row => row.dataset.alumno).join(' ')",
        )
    }

    fn overflow_at(&mut self, width: u32) -> Value {
        let screen =
            json!({ "width": width, "height": 800, "deviceScaleFactor": 1, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", screen);
        self.value("document.documentElement.scrollWidth - document.documentElement.clientWidth")
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        // It ends when its pipe does.
        drop(self.chromium.stdin.take());
        self.chromium.wait().unwrap();
    }
}

fn address(desk: &Desk, page: &str) -> String {
    format!("file://{}", desk.path(&format!("resultados/{page}.html")).display())
}

#[test]
fn keys_go_from_student_to_student_and_the_report_sorts_and_filters() {
    let desk = desk();
    desk.write("entregas/Ana/flojo.c", lazy());
    desk.write("entregas/Ana/informe.pdf", "%PDF-1.4\n");
    desk.write("entregas/Beto/flojo.rar", "");
    desk.write("entregas/Íñigo Paz/flojo.c", prints(LEGAL));
    desk.write("entregas/Zoe/flojo.c", prints("no"));
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let marks = [["id", "estilo"], ["Íñigo Paz", "60"], ["Zoe", "9"]];
    workbook.add_worksheet().write_row_matrix(0, 0, marks).unwrap();
    desk.write("resultados/a-mano.xlsx", workbook.save_to_buffer().unwrap());
    desk.grade_class("entregas").success();
    let mut browser = Browser::start(&desk);

    browser.open(&address(&desk, "revision/ana"));
    for (key, name) in
        [("ArrowRight", "Beto"), ("ArrowRight", "Íñigo Paz"), ("ArrowLeft", "Beto"), ("p", "Ana")]
    {
        assert_eq!(browser.follow(|browser| browser.press(key)), name);
    }

    browser.open(&address(&desk, "informe"));
    for (column, order) in [
        (1, "zoe inigo-paz ana beto"),
        (1, "inigo-paz zoe ana beto"),
        (3, "zoe inigo-paz ana beto"),
        (0, "ana beto inigo-paz zoe"),
        (0, "zoe inigo-paz beto ana"),
    ] {
        browser.value(&format!("document.querySelectorAll('th button')[{column}].click()"));
        assert_eq!(browser.rows(), order);
    }
    browser.value("document.querySelector('select').focus()");
    browser.call("Input.dispatchKeyEvent", json!({ "type": "char", "text": "P" }));
    assert_eq!(browser.rows(), "beto ana");
    browser.value("document.querySelector('select').value = ''");
    browser.value("document.querySelector('input').focus()");
    browser.call("Input.insertText", json!({ "text": "paz INI" }));
    assert_eq!(browser.rows(), "inigo-paz");
    assert_eq!(browser.value("document.querySelector('output').value"), "1 de 4");
}

#[test]
fn no_page_is_wider_than_the_window() {
    let desk = desk();
    let criterion =
        |n| format!("{{ nombre = \"modularidad{n}\", puntos = 5, mide = \"a mano\" }},");
    desk.edit_rubric(
        "criterios = [",
        &format!("criterios = [{}", String::from_iter((1..15).map(criterion))),
    );
    for case in 0..64 {
        desk.write(
            &format!("casos/flojo/a/{case:02}.in"),
            format!("8 {} {}", case / 8 + 1, case % 8 + 1),
        );
    }
    let long = "Larguísimo".repeat(12);
    desk.write(&format!("entregas/{long}/{long}flojo.c"), prints(&long.repeat(9)));
    desk.grade_class("entregas").success();
    let page = desk.list("resultados/alumnos").remove(0).replace(".html", "");
    let mut browser = Browser::start(&desk);
    for page in ["informe".into(), format!("revision/{page}"), format!("alumnos/{page}")] {
        browser.open(&address(&desk, &page));
        assert_eq!([browser.overflow_at(1300), browser.overflow_at(390)], [0, 0], "{page}");
    }
}

#[test]
fn a_students_svg_or_html_runs_nothing_even_when_its_link_is_followed() {
    let desk = desk();
    let script = "<script>globalThis.ran = top.ran = true</script>";
    let svg =
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="70" height="9">{script}</svg>"#);
    let xhtml = format!(r#"<html xmlns="http://www.w3.org/1999/xhtml">{script}</html>"#);
    desk.write("entregas/Ana/flojo.c", lazy());
    desk.write("entregas/Ana/diagrama.svg", &svg);
    desk.write("entregas/Ana/falsa.png", &svg);
    for name in ["informe.html", "otro.HTM", "otro.xhtml", "informe"] {
        desk.write(&format!("entregas/Ana/{name}"), &xhtml);
    }
    desk.grade_class("entregas").success();
    let mut browser = Browser::start(&desk);

    // Opened as they were handed in, they do run.
    browser.open(&format!("file://{}", desk.path("entregas/Ana/diagrama.svg").display()));
    assert_eq!(browser.value("globalThis.ran"), true);

    browser.open(&address(&desk, "revision/ana"));
    assert_eq!(browser.value("document.querySelector('[alt$=svg]').naturalWidth"), 70);
    let add = format!(
        "document.body.append(document.createRange().createContextualFragment('{script}'))"
    );
    browser.value(&add);
    assert_eq!(browser.value("globalThis.ran"), Value::Null);
    let links =
        browser.value("[...document.querySelectorAll('a[href*=archivos]')].map(a => a.href)");
    assert!(!links.as_array().unwrap().is_empty());
    for link in links.as_array().unwrap() {
        browser.open(link.as_str().unwrap());
        assert_eq!(browser.value("globalThis.ran"), Value::Null, "{link}");
    }
}
