//! Chromium, Firefox and WebKitGTK, each behind its WebDriver server, which must be on `PATH`.
//!
//! Clicks and keys are real ones, and each page's own policy is in force. Whatever goes wrong is a
//! panic that names the browser, since only tests use this.

#![cfg(target_os = "linux")]
#![forbid(unsafe_code)]

mod server;

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

pub use server::Engine;
use server::Server;

/// What WebDriver calls the key with the left arrow.
pub const LEFT: &str = "\u{e012}";
/// The key with the right arrow.
pub const RIGHT: &str = "\u{e014}";

/// How long a page may take to become what a test expects, on a busy machine.
const PATIENCE: Duration = Duration::from_secs(90);

/// Runs `story` in each engine, from a fresh profile. Browsers are heavy, so one runs at a time.
pub fn in_each(story: impl Fn(&Browser)) {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    for engine in [Engine::Chromium, Engine::Firefox, Engine::WebKit] {
        // A test that fails shows what it printed.
        println!("in {engine:?}");
        story(&Browser::start(engine));
    }
}

/// One window.
pub struct Browser {
    /// Which browser it is.
    pub engine: Engine,
    server: Server,
    session: String,
}

impl Browser {
    fn start(engine: Engine) -> Self {
        let server = Server::start(engine);
        let wanted = json!({ "capabilities": { "alwaysMatch": server.capabilities() } });
        let reply = server.post("session", &wanted).unwrap_or_else(|error| panic!("{error}"));
        let session = format!("session/{}", reply["sessionId"].as_str().expect("it has an id"));
        let browser = Self { engine, server, session };
        browser.call("timeouts", json!({ "implicit": PATIENCE.as_secs() * 1000 }));
        browser.resize(1280, 800);
        browser
    }

    #[track_caller]
    fn call(&self, command: &str, body: Value) -> Value {
        match self.server.post(&format!("{}/{command}", self.session), &body) {
            Ok(value) => value,
            Err(error) => panic!("{:?}, {command} {body}: {error}", self.engine),
        }
    }

    /// Goes to `address`, and waits for its page to load.
    pub fn open(&self, address: &str) {
        self.call("url", json!({ "url": address }));
        // WebKitGTK may answer before the page has loaded.
        let is_there = format!("location.pathname === new URL({}).pathname", json!(address));
        self.expect(&format!("{is_there} && document.readyState"), "complete");
    }

    /// Presses the browser's Back.
    pub fn back(&self) {
        self.call("back", json!({}));
    }

    /// Loads the page again.
    pub fn reload(&self) {
        self.call("refresh", json!({}));
    }

    /// Makes the window this large, or as near to it as the browser allows.
    pub fn resize(&self, width: u32, height: u32) {
        if self.engine == Engine::Chromium {
            let params = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
            let command = "Emulation.setDeviceMetricsOverride";
            self.call("goog/cdp/execute", json!({ "cmd": command, "params": params }));
        } else {
            self.call("window/rect", json!({ "width": width, "height": height }));
        }
        self.expect(&format!("Math.abs(innerWidth - {width}) < 150"), true);
    }

    /// Clicks the first element that `selector` finds.
    #[track_caller]
    pub fn click(&self, selector: &str) {
        let found = self.call("element", json!({ "using": "css selector", "value": selector }));
        let id = found["element-6066-11e4-a52e-4f735466cecf"].as_str().expect("it has an id");
        self.call(&format!("element/{id}/click"), json!({}));
    }

    /// Presses each of `keys`, wherever the focus is.
    pub fn press(&self, keys: &str) {
        let mut actions = Vec::new();
        for key in keys.chars() {
            actions.push(json!({ "type": "keyDown", "value": key }));
            actions.push(json!({ "type": "keyUp", "value": key }));
        }
        let keyboard = json!({ "type": "key", "id": "keyboard", "actions": actions });
        self.call("actions", json!({ "actions": [keyboard] }));
    }

    /// The value of the JavaScript `expression`, in which `one` and `all` take a selector, and
    /// `isInView` says whether an element is wholly in the window.
    #[track_caller]
    pub fn value(&self, expression: &str) -> Value {
        self.call("execute/sync", script(expression))
    }

    /// Waits until `expression` has the `wanted` value.
    #[track_caller]
    pub fn expect(&self, expression: &str, wanted: impl Into<Value>) {
        let (wanted, started) = (Ok(wanted.into()), Instant::now());
        let command = format!("{}/execute/sync", self.session);
        loop {
            // While one page gives way to another, a script may well fail.
            let found = self.server.post(&command, &script(expression));
            if found == wanted || started.elapsed() > PATIENCE {
                return assert_eq!(found, wanted, "{:?}: {expression}", self.engine);
            }
            std::thread::sleep(Duration::from_millis(100));
        }
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.server.delete(&self.session);
    }
}

fn script(expression: &str) -> Value {
    let script = format!(
        "const one = selector => document.querySelector(selector);
         const all = selector => [...document.querySelectorAll(selector)];
         const isInView = element => {{
           const {{ top, bottom, left, right }} = element.getBoundingClientRect();
           const front = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
           const isWhole = top > -1 && left > -1 && bottom < innerHeight + 1 && right < innerWidth + 1;
           return isWhole && element.contains(front);
         }};
         return {expression};"
    );
    json!({ "script": script, "args": [] })
}
