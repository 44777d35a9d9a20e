//! A WebDriver server on a free port of this machine, which ends with all that it started.

use std::io::{BufRead, BufReader};
use std::net::{TcpListener, TcpStream};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, geteuid, kill_process_group};
use serde_json::{Value, json};
use tempfile::TempDir;

/// A browser.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    /// Through `chromedriver`.
    Chromium,
    /// Through `geckodriver`.
    Firefox,
    /// WebKitGTK, through `WebKitWebDriver`. It has no headless mode, so it needs `Xvfb`.
    WebKit,
}

pub struct Server {
    engine: Engine,
    port: u16,
    /// They are dropped in this order.
    _driver: Group,
    _screen: Option<Group>,
    _home: TempDir,
}

/// A process that leads its own group.
struct Group(Child);

impl Group {
    fn start(command: &mut Command) -> Self {
        let child = command.process_group(0).stderr(Stdio::null()).spawn();
        Self(child.unwrap_or_else(|error| panic!("{:?}: {error}", command.get_program())))
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let _ = kill_process_group(Pid::from_child(&self.0), Signal::TERM);
        let _ = self.0.wait();
    }
}

impl Server {
    pub fn start(engine: Engine) -> Self {
        let free = TcpListener::bind("127.0.0.1:0").and_then(|socket| socket.local_addr());
        let (address, home) = (free.expect("a port is free"), TempDir::new().expect("a folder"));
        let mut command = Command::new(match engine {
            Engine::Chromium => "chromedriver",
            Engine::Firefox => "geckodriver",
            Engine::WebKit => "WebKitWebDriver",
        });
        command.arg(format!("--port={}", address.port())).stdout(Stdio::null());
        command.env("HOME", home.path()).env("TMPDIR", home.path());
        let mut screen = None;
        if engine == Engine::Firefox {
            command.arg("--websocket-port=0");
        } else if engine == Engine::WebKit {
            let (xvfb, display) = start_screen();
            command.env("DISPLAY", display).env("GDK_BACKEND", "x11");
            command.env("WEBKIT_DISABLE_COMPOSITING_MODE", "1");
            screen = Some(xvfb);
        }
        let (driver, started) = (Group::start(&mut command), Instant::now());
        while TcpStream::connect(address).is_err() {
            assert!(started.elapsed() < Duration::from_secs(60), "{command:?} does not answer");
            std::thread::sleep(Duration::from_millis(50));
        }
        Self { engine, port: address.port(), _driver: driver, _screen: screen, _home: home }
    }

    /// What to ask of a new session.
    pub fn capabilities(&self) -> Value {
        match self.engine {
            Engine::Chromium => {
                let mut args = vec!["--headless", "--disable-gpu", "--disable-component-update"];
                // A page that is gone back to must then be built again, as it often is for a user.
                args.push("--disable-features=BackForwardCache");
                // Chromium refuses to run as root with its own sandbox.
                args.extend(geteuid().is_root().then_some("--no-sandbox"));
                json!({ "goog:chromeOptions": { "args": args } })
            }
            Engine::Firefox => json!({ "moz:firefoxOptions": { "args": ["-headless"] } }),
            Engine::WebKit => json!({}),
        }
    }

    /// The value of the reply, or the error that it tells of.
    pub fn post(&self, path: &str, body: &Value) -> Result<Value, String> {
        let request = minreq::post(self.address(path)).with_body(body.to_string());
        let reply =
            request.with_header("Content-Type", "application/json").with_timeout(300).send();
        let reply = reply.map_err(|error| error.to_string())?;
        let mut read: Value = serde_json::from_slice(reply.as_bytes()).unwrap_or_default();
        match reply.status_code {
            200 => Ok(read["value"].take()),
            _ => Err(format!("{}: {}", read["value"]["error"], read["value"]["message"])),
        }
    }

    pub fn delete(&self, path: &str) {
        let _ = minreq::delete(self.address(path)).with_timeout(30).send();
    }

    fn address(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}/{path}", self.port)
    }
}

/// A screen that nobody sees, and its name.
fn start_screen() -> (Group, String) {
    let mut command = Command::new("Xvfb");
    command.args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]);
    let mut xvfb = Group::start(command.stdout(Stdio::piped()));
    let mut number = String::new();
    let told = xvfb.0.stdout.as_mut().expect("it is piped");
    BufReader::new(told).read_line(&mut number).expect("Xvfb says its number");
    (xvfb, format!(":{}", number.trim()))
}
